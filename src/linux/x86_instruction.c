/* instruction.h for x86, with Zydis as the decoder. tests/programs/instructions.c has each kind. */
#include <string.h>

#include "linux/instruction.h"
#include "linux/proc.h"
#include "linux/x86.h"
#include "linux/x86_decoding.h"

/* The operand is the index of the pushed register, or the amount subtracted. */
enum { NOT_EMULATED, EMULATED_NOP, EMULATED_PUSH, EMULATED_STACK_SUBTRACTION };
enum { CARRY = 1, PARITY = 4, ADJUST = 0x10, ZERO = 0x40, SIGN = 0x80, OVERFLOW = 0x800 };
enum { TRAP_FLAG = 0x100, MODRM_BASE_AND_32_BITS = 0x80, MODRM_REG_FIELD = 0x38 };

static bool uses(const struct decoded *decoded, ZydisRegister whole)
{
    for (size_t i = 0; i < decoded->head.operand_count; i++) {
        const ZydisDecodedOperand *operand = &decoded->operands[i];
        ZydisRegister part = operand->type == ZYDIS_OPERAND_TYPE_REGISTER ? operand->reg.value
                             : operand->type == ZYDIS_OPERAND_TYPE_MEMORY ? operand->mem.base
                                                                          : ZYDIS_REGISTER_NONE;
        if (ZydisRegisterGetLargestEnclosing(decoded->head.machine_mode, part) == whole)
            return true;
    }
    return false;
}

static bool addresses_by_pc(const struct decoded *decoded)
{
    const ZydisDecodedInstruction *head = &decoded->head;
    return head->machine_mode == ZYDIS_MACHINE_MODE_LONG_64 &&
           (head->attributes & ZYDIS_ATTRIB_HAS_MODRM) && head->raw.modrm.mod == 0 &&
           head->raw.modrm.rm == 5;
}

/* The bit that adds 8 to the base register's number is ignored in an address by the pc, so it can
 * have any value. The vector encodings hold it inverted. */
static void clear_base_extension(const ZydisDecodedInstruction *head, unsigned char *code)
{
    enum { REX_B = 1, INVERTED_B = 0x20 };
    if (head->encoding == ZYDIS_INSTRUCTION_ENCODING_VEX && head->raw.vex.size == 3)
        code[head->raw.vex.offset + 1] |= INVERTED_B;
    else if (head->encoding == ZYDIS_INSTRUCTION_ENCODING_EVEX)
        code[head->raw.evex.offset + 1] |= INVERTED_B;
    else if (head->encoding == ZYDIS_INSTRUCTION_ENCODING_XOP)
        code[head->raw.xop.offset + 1] |= INVERTED_B;
    else if (head->attributes & ZYDIS_ATTRIB_HAS_REX)
        code[head->raw.rex.offset] &= ~REX_B;
}

/* The slot may be too far away for a displacement of 32 bits, so another register takes the pc's
 * place. No instruction with such an address uses all of these. */
static bool borrow_register(struct instruction *instruction, const struct architecture *arch,
                            const struct decoded *decoded)
{
    static const ZydisRegister spare[] = {ZYDIS_REGISTER_RSI, ZYDIS_REGISTER_RDI,
                                          ZYDIS_REGISTER_RBX};
    for (size_t i = 0; i < COUNT_OF(spare); i++) {
        if (uses(decoded, spare[i]))
            continue;
        unsigned char *modrm = &instruction->slot_code[decoded->head.raw.modrm.offset];
        *modrm = MODRM_BASE_AND_32_BITS | (*modrm & MODRM_REG_FIELD) | ZydisRegisterGetId(spare[i]);
        clear_base_extension(&decoded->head, instruction->slot_code);
        instruction->borrowed_register = x86_register_index(arch, spare[i]);
        instruction->borrowed_encoding = (unsigned char)ZydisRegisterGetId(spare[i]);
        return true;
    }
    return false;
}

static void choose_emulation(struct instruction *instruction, const struct architecture *arch,
                             const struct decoded *decoded)
{
    const ZydisDecodedOperand *operands = decoded->operands;
    ZydisMnemonic mnemonic = decoded->head.mnemonic;
    int first = decoded->head.operand_count && operands[0].type == ZYDIS_OPERAND_TYPE_REGISTER
                    ? x86_register_index(arch, operands[0].reg.value)
                    : -1;
    /* The other forms of a long nop are hints that newer processors give a meaning. */
    bool is_plain_nop = mnemonic == ZYDIS_MNEMONIC_NOP &&
                        (decoded->head.opcode == 0x90 || decoded->head.opcode == 0x1f);
    if (is_plain_nop || mnemonic == ZYDIS_MNEMONIC_ENDBR64 || mnemonic == ZYDIS_MNEMONIC_ENDBR32) {
        instruction->emulation = EMULATED_NOP;
    } else if (mnemonic == ZYDIS_MNEMONIC_PUSH && first >= 0) {
        instruction->emulation = EMULATED_PUSH;
        instruction->operand = first;
    } else if (mnemonic == ZYDIS_MNEMONIC_SUB && first == (int)arch->sp &&
               operands[1].type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        instruction->emulation = EMULATED_STACK_SUBTRACTION;
        instruction->operand = arch_wrapped(arch, operands[1].imm.value.u);
    }
}

static bool is_tied_to_its_place(const ZydisDecodedInstruction *head)
{
    return head->mnemonic == ZYDIS_MNEMONIC_INT3 || head->mnemonic == ZYDIS_MNEMONIC_SYSENTER ||
           head->mnemonic == ZYDIS_MNEMONIC_XBEGIN ||
           head->meta.branch_type == ZYDIS_BRANCH_TYPE_FAR ||
           (head->meta.category == ZYDIS_CATEGORY_RET && head->mnemonic != ZYDIS_MNEMONIC_RET);
}

static bool decode(struct instruction *instruction, const struct architecture *arch,
                   const unsigned char *bytes, size_t size)
{
    struct decoded decoded;
    const ZydisDecodedInstruction *head = &decoded.head;
    if (!x86_decode(arch, bytes, size, &decoded) || is_tied_to_its_place(head))
        return false;
    bool is_syscall = head->mnemonic == ZYDIS_MNEMONIC_SYSCALL ||
                      (head->mnemonic == ZYDIS_MNEMONIC_INT && head->raw.imm[0].value.u == 0x80);
    bool branches = head->meta.category == ZYDIS_CATEGORY_CALL ||
                    head->meta.category == ZYDIS_CATEGORY_RET ||
                    head->mnemonic == ZYDIS_MNEMONIC_JMP || head->raw.imm[0].is_relative;
    *instruction = (struct instruction){.length = head->length,
                                        .exit = is_syscall ? SLOT_EXIT_AT_SYSCALL
                                                : branches ? SLOT_EXIT_BY_STEP
                                                           : SLOT_EXIT_AT_TRAP,
                                        .is_call = head->meta.category == ZYDIS_CATEGORY_CALL,
                                        .is_relative_branch = head->raw.imm[0].is_relative,
                                        .borrowed_register = -1};
    slot_code_fill(instruction->slot_code, arch, bytes, head->length);
    choose_emulation(instruction, arch, &decoded);
    return !addresses_by_pc(&decoded) || borrow_register(instruction, arch, &decoded);
}

static bool write_word(pid_t tid, const struct architecture *arch, uint64_t address, uint64_t word)
{
    return proc_write_words(tid, address, arch->word_size, &word, 1);
}

static void subtract_from_stack_pointer(const struct architecture *arch, uint64_t amount,
                                        struct registers *registers)
{
    uint64_t was = registers->general[arch->sp], is = arch_wrapped(arch, was - amount);
    uint64_t *flags = &registers->general[arch->flags];
    *flags &= ~(uint64_t)(CARRY | PARITY | ADJUST | ZERO | SIGN | OVERFLOW);
    *flags |= (was < amount) * CARRY | !__builtin_parity(is & 0xff) * PARITY |
              ((was ^ amount ^ is) & ADJUST) | !is * ZERO | (arch_signed(arch, is) < 0) * SIGN |
              (arch_signed(arch, (was ^ amount) & (was ^ is)) < 0) * OVERFLOW;
    registers->general[arch->sp] = is;
}

static bool emulate(const struct instruction *instruction, const struct architecture *arch,
                    pid_t tid, struct registers *registers)
{
    uint64_t *general = registers->general;
    if (instruction->emulation == NOT_EMULATED || (general[arch->flags] & TRAP_FLAG))
        return false;
    if (instruction->emulation == EMULATED_PUSH) {
        if (!write_word(tid, arch, general[arch->sp] - arch->word_size,
                        general[instruction->operand]))
            return false;
        general[arch->sp] -= arch->word_size;
    } else if (instruction->emulation == EMULATED_STACK_SUBTRACTION) {
        subtract_from_stack_pointer(arch, instruction->operand, registers);
    }
    general[arch->pc] += instruction->length;
    return true;
}

/* i386 has no jump that is the same wherever it lies. */
static bool code_with_jump(const struct instruction *instruction, const struct architecture *arch,
                           const struct registers *registers, unsigned char code[SLOT_SIZE])
{
    static const unsigned char jump_to_next_word[] = {0x3e, 0xff, 0x25, 0, 0, 0, 0};
    const unsigned char load_next_word[] = {0x48, 0xb8 + instruction->borrowed_encoding};
    uint64_t next = registers->general[arch->pc] + instruction->length;
    if (instruction->exit != SLOT_EXIT_AT_TRAP || arch->word_size != sizeof next)
        return false;
    memcpy(code, instruction->slot_code, SLOT_SIZE);
    unsigned char *end = code + instruction->length;
    if (instruction->borrowed_register >= 0) {
        end = mempcpy(end, load_next_word, sizeof load_next_word);
        end = mempcpy(end, &registers->general[instruction->borrowed_register], sizeof next);
    }
    memcpy(mempcpy(end, jump_to_next_word, sizeof jump_to_next_word), &next, sizeof next);
    return true;
}

static void enter_slot(const struct instruction *instruction,
                       const struct displacement *displacement, struct registers *registers)
{
    if (instruction->borrowed_register >= 0)
        registers->general[instruction->borrowed_register] =
            displacement->address + instruction->length;
}

/* A call keeps its return address on the stack, and `syscall` in rcx. */
static void leave_slot(const struct instruction *instruction, const struct architecture *arch,
                       const struct displacement *displacement, pid_t tid,
                       struct registers *registers)
{
    uint64_t next = displacement->address + instruction->length;
    int link = x86_register_index(arch, ZYDIS_REGISTER_RCX);
    if (instruction->is_call)
        write_word(tid, arch, registers->general[arch->sp], next);
    if (instruction->exit == SLOT_EXIT_AT_SYSCALL && link >= 0 &&
        registers->general[link] == displacement->slot + instruction->length)
        registers->general[link] = next;
}

const struct instruction_set x86_instructions = {decode, emulate, code_with_jump, enter_slot,
                                                 leave_slot};
