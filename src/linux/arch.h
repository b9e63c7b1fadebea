/* What is particular to a processor; x86.c describes the ones that we know. A program for any other
 * gets the GDB engine, live capture, the filter scope, and no repair. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "linux/syscall_table.h"

enum { MAX_REGISTERS = 20, MAX_VECTOR_REGISTERS = 16, SYSCALL_ARGUMENTS = 6, CALL_ARGUMENTS = 6 };

struct registers {
    uint64_t general[MAX_REGISTERS]; /* in the order of the architecture's names */
    uint64_t vector[MAX_VECTOR_REGISTERS][2];
    unsigned char x87[8][10];
    uint32_t unknown; /* a bit for each general one that we do not have */
    bool has_vectors, has_x87;
};

/* Reads one word of a program's memory, wherever that program runs. */
struct word_reader {
    bool (*read)(void *context, uint64_t address, uint64_t *word);
    void *context;
};

struct architecture {
    unsigned machine, word_size;
    const char *gdb_name, *register_names[MAX_REGISTERS], *vector_prefix;
    size_t register_count, vector_count; /* of those that have names */
    /* Indices of registers. */
    size_t sp, frame_pointer, pc, flags, thread_pointer, call_arguments[CALL_ARGUMENTS];
    size_t syscall_number, syscall_result, syscall_arguments[SYSCALL_ARGUMENTS];
    size_t dwarf_registers[MAX_REGISTERS], dwarf_register_count;
    uint32_t preserved; /* a bit for each that a call leaves as it was */
    bool arguments_are_on_stack;
    unsigned red_zone;

    enum syscall_numbering numbering;
    unsigned char syscall_instruction[2];
    /* What socketcall stands for, by its first argument. */
    const struct socket_call {
        const char *name;
        const char *like; /* the call of its own that takes the same arguments, if not `name` */
        size_t argument_count;
    } * socket_calls;
    size_t socket_call_count;

    /* The kernel's NT_PRSTATUS: its size, and the word at which each named register lies. */
    size_t kernel_size, kernel_order[MAX_REGISTERS];
    unsigned vector_note;
    size_t kernel_x87_offset, kernel_vector_offset;
    /* GDB's block of registers: those up to the pc, then these offsets. A stub sends the registers
     * that come after the flags behind that block. */
    size_t gdb_block_size, gdb_flags_offset, gdb_x87_offset, gdb_vector_offset;

    /* Where the stack pointer is after a longjmp that is about to begin, or 0. */
    uint64_t (*longjmp_stack)(const struct registers *registers, struct word_reader memory);
};

/* NULL for a processor that we do not know. */
const struct architecture *architecture_for(unsigned machine, unsigned word_size);
const struct architecture *architecture_by_kernel_size(size_t size);
/* Whether this build's tracer can control the programs of the machine that it runs on. */
bool architecture_of_host_is_known(void);

/* The target of the direct call that ends at `return_address`, from the bytes before it; or 0. */
enum { DIRECT_CALL_SIZE = 5 };
uint64_t direct_call_target(const unsigned char code[DIRECT_CALL_SIZE], uint64_t return_address);

/* Where a thread has the executable's thread-local block, which is a segment of this shape. */
uint64_t executable_tls_block(uint64_t thread_pointer, uint64_t address, uint64_t size,
                              uint64_t alignment);

static inline int64_t arch_signed(const struct architecture *arch, uint64_t word)
{
    return arch->word_size == sizeof(int32_t) ? (int32_t)word : (int64_t)word;
}

static inline uint64_t arch_wrapped(const struct architecture *arch, uint64_t word)
{
    return arch->word_size == sizeof(uint32_t) ? (uint32_t)word : word;
}

/* Memory of a stopped thread that the program cannot be using, since a signal would overwrite it.
 */
enum { SCRATCH_WORDS = 16 };
static inline uint64_t arch_scratch(const struct architecture *arch,
                                    const struct registers *registers)
{
    return (registers->general[arch->sp] - arch->red_zone) / arch->word_size * arch->word_size -
           (uint64_t)SCRATCH_WORDS * arch->word_size;
}

/* The rest is for the tracer alone, on a thread that it has stopped. */

/* Where that is not among the general registers, reads the thread pointer. */
void processor_read_thread_pointer(pid_t tid, const struct architecture *arch,
                                   struct registers *registers);
enum { HARDWARE_BREAKPOINTS = 2 };
/* Has the thread alone trap before the instructions at these addresses, of which 0 is none. */
bool processor_set_hardware_breakpoints(pid_t tid, const uint64_t addresses[HARDWARE_BREAKPOINTS]);
/* Corrects the newest return address on the thread's shadow stack, if it has one. */
void processor_correct_shadow_stack(pid_t tid, uint64_t return_address);
