/* What is particular to a processor. Each has a file of its name here that fills in this table.
 * docs/architecture.md has the checklist for a new one. A program for any other processor gets the
 * GDB engine, live capture, the filter scope, and no repair. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

#include "linux/syscall_table.h"

enum { MAX_REGISTERS = 37, MAX_VECTOR_REGISTERS = 32, SYSCALL_ARGUMENTS = 6, CALL_ARGUMENTS = 6 };
enum { LONGEST_DIRECT_CALL = 5 };

struct registers {
    uint64_t general[MAX_REGISTERS]; /* in the order of the architecture's names */
    uint64_t vector[MAX_VECTOR_REGISTERS][2];
    unsigned char floats[8][10]; /* where floating point has registers besides the vectors */
    uint64_t unknown;            /* a bit for each general one that we do not have */
    bool has_vectors, has_floats;
};

/* Reads one word of a program's memory, wherever that program runs. */
struct word_reader {
    bool (*read)(void *context, uint64_t address, uint64_t *word);
    void *context;
};

struct opcode {
    unsigned char bytes[4];
    unsigned size;
};

/* The segment of a file that describes its thread-local block. */
struct block_shape {
    uint64_t address, size, alignment;
};

struct architecture {
    unsigned machine, word_size, address_bits;
    /* GDB and the kernel's NT_PRSTATUS both have the named registers. Any index past them is for a
     * register that the tracer learns in another way. */
    const char *gdb_name, *register_names[MAX_REGISTERS], *vector_prefix, *vector_suffix;
    size_t register_count, vector_count;
    size_t sp, frame_pointer, pc, flags, thread_pointer, call_arguments[CALL_ARGUMENTS];
    size_t dwarf_registers[MAX_REGISTERS], dwarf_register_count;

    /* A call leaves its return address in the link register, or else pushes it. */
    bool has_link_register, arguments_are_on_stack;
    size_t link_register;
    uint64_t preserved; /* a bit for each register that a call leaves as it was */
    unsigned red_zone;
    /* The target of the direct call that ends at `return_address`, from the bytes before; or 0. */
    uint64_t (*direct_call_target)(const unsigned char before[LONGEST_DIRECT_CALL],
                                   uint64_t return_address);
    /* Both are NULL unless return addresses can be signed. The second returns a word of the stack
     * as it is, unless that begins a record in a signal's frame that GDB must not recognise. */
    uint64_t (*without_signature)(uint64_t address);
    uint64_t (*disguise_record)(uint64_t word);
    /* Where the stack pointer is after a longjmp that is about to begin, or 0. `guard` is the
     * address of the loader's variable with glibc's secret, or 0. */
    uint64_t (*longjmp_stack)(const struct registers *registers, struct word_reader memory,
                              uint64_t guard);

    /* The word at the thread pointer that leads to the vector of thread-local blocks, and how far
     * below that pointer the thread's control block may begin. */
    unsigned block_vector_word, control_block_depth;
    uint64_t (*executable_block)(uint64_t thread_pointer, struct block_shape shape);

    /* These hold a system call's number and arguments also once it has begun. The number is -1
     * outside any. The instruction itself takes the two `asked` ones. */
    size_t syscall_number, syscall_result, syscall_arguments[SYSCALL_ARGUMENTS];
    size_t asked_number, asked_first_argument;
    enum syscall_numbering numbering;
    struct opcode syscall_instruction;
    /* What socketcall stands for, by its first argument. */
    const struct socket_call {
        const char *name;
        const char *like; /* the call of its own that takes the same arguments, if not `name` */
        size_t argument_count;
    } * socket_calls;
    size_t socket_call_count;

    /* A breakpoint gives a SIGTRAP with this si_code, and leaves the pc so far past its start. */
    struct opcode breakpoint;
    int trap_code;
    unsigned trap_advance;

    /* The kernel's NT_PRSTATUS: its size, and the word at which each named register lies. */
    size_t kernel_size, kernel_order[MAX_REGISTERS];
    unsigned vector_note;
    size_t kernel_floats_offset, kernel_vector_offset; /* the first is 0 without `floats` */
    /* GDB's block of registers: those up to the pc, then these offsets. A stub sends the named
     * registers that come after the flags behind that block. */
    size_t gdb_block_size, gdb_flags_offset, gdb_floats_offset, gdb_vector_offset;

    const struct instruction_set *instructions; /* instruction.h */
    const struct frame_reading *frames;         /* paper.h */
    const struct thread_control *control;       /* context.h; NULL if this build cannot trace it */
};

/* NULL for a processor that we do not know. */
const struct architecture *architecture_for(unsigned machine, unsigned word_size);
/* Among those that this build can trace. */
const struct architecture *architecture_by_kernel_size(size_t size);
/* Whether this build's tracer can control the programs of the machine that it runs on. */
bool architecture_of_host_is_known(void);

static inline uint64_t register_bit(size_t index)
{
    return UINT64_C(1) << index;
}

/* A bit for each register that instructions compute with. */
static inline uint64_t arch_general_bits(const struct architecture *arch)
{
    return register_bit(arch->pc) - 1;
}

static inline int64_t arch_signed(const struct architecture *arch, uint64_t word)
{
    return arch->word_size == sizeof(int32_t) ? (int32_t)word : (int64_t)word;
}

static inline uint64_t arch_wrapped(const struct architecture *arch, uint64_t word)
{
    return arch->word_size == sizeof(uint32_t) ? (uint32_t)word : word;
}

static inline uint64_t arch_plain_address(const struct architecture *arch, uint64_t address)
{
    return arch->without_signature ? arch->without_signature(address) : address;
}

/* How far a call instruction moves the stack pointer. */
static inline unsigned arch_pushed_by_call(const struct architecture *arch)
{
    return arch->has_link_register ? 0 : arch->word_size;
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

/* Has the thread make that system call, with its `syscall_arguments`, by the instruction at `pc`.
 */
void arch_ask_for_syscall(const struct architecture *arch, struct registers *registers, uint64_t pc,
                          uint64_t number);
/* The same for the call that it has just made, or is about to begin. */
void arch_repeat_syscall(const struct architecture *arch, struct registers *registers);
