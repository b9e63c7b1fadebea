/* The aarch64 processor: its registers, and glibc's conventions on them. */
#include "linux/aarch64.h"

#include <elf.h>
#include <signal.h>

enum { BYTES_BEFORE_VECTORS = (PROGRAM_COUNTER + 1) * 8 + 4, VECTOR_COUNT = 32, ADDRESS_BITS = 48 };

/* Which bits hold the signature depends on the kernel, and only the processor itself can tell. One
 * without pointer authentication ignores the instruction. */
static uint64_t without_signature(uint64_t address)
{
#if defined(__aarch64__)
    register uint64_t link __asm__("x30") = address;
    __asm__("hint #7" : "+r"(link)); /* xpaclri */
    return link;
#else
    return address & ((UINT64_C(1) << ADDRESS_BITS) - 1);
#endif
}

/* GDB 12 and 13 loop forever at the record of the scalable vectors, unless they know of those. Its
 * header is a magic number and a size, which is a multiple of 16 and below 16 KiB. */
static uint64_t disguise_record(uint64_t word)
{
    const uint64_t magic = 0x53564501, any_size = UINT64_C(0x3ff0) << 32;
    return (word & ~any_size) == magic && word != magic ? word ^ 0xff : word;
}

static uint64_t direct_call_target(const unsigned char before[LONGEST_DIRECT_CALL],
                                   uint64_t return_address)
{
    struct flow flow =
        aarch64_flow_of(instruction_in(before + LONGEST_DIRECT_CALL - INSTRUCTION_SIZE),
                        return_address - INSTRUCTION_SIZE);
    return flow.kind == FLOW_CALL ? flow.target : 0;
}

/* musl keeps the stack pointer in the same word as glibc, but has no secret to scramble it with. */
static uint64_t longjmp_stack(const struct registers *registers, struct word_reader memory,
                              uint64_t guard)
{
    uint64_t saved, secret = 0;
    if (!memory.read(memory.context, registers->general[X0] + 13 * 8, &saved) ||
        (guard && !memory.read(memory.context, guard, &secret)))
        return 0;
    return saved ^ secret;
}

/* The block follows the two words at the thread pointer. */
static uint64_t executable_block(uint64_t thread_pointer, struct block_shape shape)
{
    const uint64_t header = 2 * sizeof(uint64_t);
    return thread_pointer + header +
           (shape.alignment ? (shape.address - header) & (shape.alignment - 1) : 0);
}

const struct architecture aarch64_architecture = {
    .machine = EM_AARCH64,
    .word_size = 8,
    .address_bits = ADDRESS_BITS,
    .gdb_name = "aarch64",
    .register_names = {"x0",  "x1",  "x2",  "x3",  "x4",  "x5",  "x6",  "x7",  "x8",
                       "x9",  "x10", "x11", "x12", "x13", "x14", "x15", "x16", "x17",
                       "x18", "x19", "x20", "x21", "x22", "x23", "x24", "x25", "x26",
                       "x27", "x28", "x29", "x30", "sp",  "pc",  "cpsr"},
    .register_count = PROCESSOR_STATE + 1,
    .vector_prefix = "q",
    .vector_suffix = ".u",
    .vector_count = VECTOR_COUNT,
    .sp = STACK_POINTER,
    .frame_pointer = FRAME_POINTER,
    .pc = PROGRAM_COUNTER,
    .flags = PROCESSOR_STATE,
    .thread_pointer = THREAD_POINTER,
    .call_arguments = {0, 1, 2, 3, 4, 5},
    .dwarf_registers = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15,
                        16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31},
    .dwarf_register_count = STACK_POINTER + 1,
    .has_link_register = true,
    .link_register = LINK_REGISTER,
    .preserved = UINT64_C(0x7ff) << 19 | UINT64_C(1) << STACK_POINTER,
    .direct_call_target = direct_call_target,
    .without_signature = without_signature,
    .disguise_record = disguise_record,
    .longjmp_stack = longjmp_stack,
    .block_vector_word = 0,
    .control_block_depth = 0x800,
    .executable_block = executable_block,
    .syscall_number = CALL_NUMBER,
    .syscall_result = X0,
    .syscall_arguments = {ORIGINAL_X0, 1, 2, 3, 4, 5},
    .asked_number = X8,
    .asked_first_argument = X0,
    .numbering = NUMBERING_AARCH64,
    .syscall_instruction = {{0x01, 0x00, 0x00, 0xd4}, INSTRUCTION_SIZE},
    .breakpoint = {{0x00, 0x00, 0x20, 0xd4}, INSTRUCTION_SIZE},
    .trap_code = TRAP_BRKPT,
    .kernel_size = (PROCESSOR_STATE + 1) * 8,
    .kernel_order = {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10, 11, 12, 13, 14, 15, 16,
                     17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32, 33},
    .vector_note = NT_PRFPREG,
    .gdb_block_size = BYTES_BEFORE_VECTORS + VECTOR_COUNT * 16 + 2 * 4,
    .gdb_flags_offset = (PROGRAM_COUNTER + 1) * 8,
    .gdb_vector_offset = BYTES_BEFORE_VECTORS,
    .instructions = &aarch64_instructions,
    .frames = &aarch64_frames,
#if defined(__aarch64__)
    .control = &aarch64_control,
#endif
};
