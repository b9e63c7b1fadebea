/* instruction.h for aarch64. tests/programs/instructions_aarch64.c has each kind.
 *
 * No code in a slot jumps back by itself: a branch may not reach, and no register is free. */
#include "linux/aarch64.h"
#include "linux/instruction.h"
#include "linux/proc.h"

/* The operand is the instruction itself. */
enum { NOT_EMULATED, EMULATED_NOP, EMULATED_PUSH, EMULATED_STACK_SUBTRACTION, EMULATED_ADDRESS };

/* Set by an indirect branch, after which guarded code allows only a landing pad. */
static const uint64_t branch_type = 3 << 10;

static bool is_exclusive(uint32_t word)
{
    bool is_pair_swap = field(word, 21, 1) && !(word >> 31);
    return (word & 0x3f800000) == 0x08000000 && !is_pair_swap;
}

/* Any trap after an exclusive load makes its store fail, and the loop around both never end. */
static bool is_in_exclusive_sequence(const unsigned char *bytes, size_t size)
{
    for (size_t at = 0; at + INSTRUCTION_SIZE <= size; at += INSTRUCTION_SIZE) {
        uint32_t word = instruction_in(bytes + at);
        enum flow_kind kind = aarch64_flow_of(word, 0).kind;
        if (is_exclusive(word))
            return at == 0 || !field(word, 22, 1);
        if (kind != FLOW_ON && kind != FLOW_BRANCH)
            break;
    }
    return false;
}

static bool is_tied_to_its_place(uint32_t word)
{
    return (word & 0x3b200c00) == 0x19000400 || /* one of the three that copy or set memory */
           /* These sign or authenticate with the pc, or have the next instruction do so. */
           (word & 0xfffffbff) == 0xdac1a3fe || word == 0xd50324ff ||
           (word & 0xffc0001f) == 0xf380001f || (word & 0xffc0001f) == 0x5500001f;
}

static unsigned emulation_of(uint32_t word)
{
    if (word == 0xd503201f || (word & 0xffffff3f) == 0xd503241f) /* nop, bti */
        return EMULATED_NOP;
    if ((word & 0xffc003e0) == 0xa98003e0) /* stp A, B, [sp, #N]! */
        return EMULATED_PUSH;
    if ((word & 0xff8003ff) == 0xd10003ff) /* sub sp, sp, #N */
        return EMULATED_STACK_SUBTRACTION;
    return aarch64_makes_address(word) ? EMULATED_ADDRESS : NOT_EMULATED;
}

/* A load from near the pc becomes one through a borrowed register. */
static uint32_t borrow_register(struct instruction *instruction, uint32_t word)
{
    static const uint32_t loads[2][4] = {{0xb9400000, 0xf9400000, 0xb9800000, 0xf9800000},
                                         {0xbd400000, 0xfd400000, 0x3dc00000}};
    uint32_t destination = field(word, 0, 5);
    instruction->borrowed_register = destination == 1 ? 2 : 1;
    return loads[field(word, 26, 1)][word >> 30] | instruction->borrowed_register << 5 |
           destination;
}

static bool decode(struct instruction *instruction, const struct architecture *arch,
                   const unsigned char *bytes, size_t size)
{
    if (size < INSTRUCTION_SIZE)
        return false;
    uint32_t word = instruction_in(bytes);
    /* From an odd address, so that only a branch through a register has a target of 0. */
    struct flow flow = aarch64_flow_of(word, 1);
    if (flow.kind == FLOW_HALT || is_tied_to_its_place(word) ||
        is_in_exclusive_sequence(bytes, size))
        return false;
    *instruction = (struct instruction){.length = INSTRUCTION_SIZE,
                                        .exit = flow.kind == FLOW_ON        ? SLOT_EXIT_AT_TRAP
                                                : flow.kind == FLOW_SYSCALL ? SLOT_EXIT_AT_SYSCALL
                                                                            : SLOT_EXIT_BY_STEP,
                                        .emulation = emulation_of(word),
                                        .operand = word,
                                        .is_call = flow.kind == FLOW_CALL,
                                        .is_relative_branch = flow.target != 0,
                                        .borrowed_register = NO_REGISTER};
    if ((word & 0x3b000000) == 0x18000000)
        word = borrow_register(instruction, word);
    slot_code_fill(instruction->slot_code, arch, &word, sizeof word);
    return true;
}

static uint64_t register_or_zero(const struct registers *registers, unsigned number)
{
    return number == STACK_POINTER ? 0 : registers->general[number];
}

static bool push_pair(uint32_t word, pid_t tid, struct registers *registers)
{
    uint64_t sp = registers->general[STACK_POINTER] + signed_field(word, 15, 7) * 8;
    uint64_t pair[] = {register_or_zero(registers, field(word, 0, 5)),
                       register_or_zero(registers, field(word, 10, 5))};
    if (!proc_write_words(tid, sp, sizeof *pair, pair, 2))
        return false;
    registers->general[STACK_POINTER] = sp;
    return true;
}

static bool emulate(const struct instruction *instruction, const struct architecture *arch,
                    pid_t tid, struct registers *registers)
{
    uint64_t *general = registers->general;
    uint32_t word = (uint32_t)instruction->operand;
    if (instruction->emulation == NOT_EMULATED ||
        (instruction->emulation == EMULATED_PUSH && !push_pair(word, tid, registers)))
        return false;
    if (instruction->emulation == EMULATED_STACK_SUBTRACTION)
        general[STACK_POINTER] -= field(word, 10, 12) << 12 * field(word, 22, 1);
    else if (instruction->emulation == EMULATED_ADDRESS && field(word, 0, 5) != STACK_POINTER)
        general[field(word, 0, 5)] = aarch64_made_address(word, general[PROGRAM_COUNTER]);
    general[arch->pc] += INSTRUCTION_SIZE;
    general[PROCESSOR_STATE] &= ~branch_type;
    return true;
}

static void enter_slot(const struct instruction *instruction,
                       const struct displacement *displacement, struct registers *registers)
{
    registers->general[PROCESSOR_STATE] &= ~branch_type;
    if (instruction->borrowed_register != NO_REGISTER)
        registers->general[instruction->borrowed_register] =
            displacement->address +
            signed_field((uint32_t)instruction->operand, 5, 19) * INSTRUCTION_SIZE;
}

/* In a slot, a switch may lie in guarded code although its own place does not, or the other way
 * round, and its target would then be judged by the wrong rule. */
static void leave_slot(const struct instruction *instruction, const struct architecture *arch,
                       const struct displacement *displacement, pid_t tid,
                       struct registers *registers)
{
    (void)tid;
    registers->general[PROCESSOR_STATE] &= ~branch_type;
    if (instruction->is_call)
        registers->general[arch->link_register] = displacement->address + INSTRUCTION_SIZE;
}

const struct instruction_set aarch64_instructions = {decode, emulate, NULL, enter_slot, leave_slot};
