/* What is particular to a processor. A program for one that is not here gets live capture, the
 * filter scope, and no repair. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

enum { MAX_REGISTERS = 21, MAX_VECTOR_REGISTERS = 16, SYSCALL_ARGUMENTS = 6, CALL_ARGUMENTS = 6 };

struct registers {
    uint64_t general[MAX_REGISTERS]; /* in the order of the architecture's names */
    uint64_t vector[MAX_VECTOR_REGISTERS][2];
};

enum syscall_trait {
    SYSCALL_FAILS_ON_STOP = 1, /* with EINTR, although no handler ran */
    SYSCALL_HAS_TIMEOUT = 2,
    SYSCALL_RESTARTS_ANOTHER = 4,
    /* Those that a stop can cut short. */
    SYSCALL_SENDS = 8,
    SYSCALL_RECEIVES = 16,
    SYSCALL_ON_SOCKET = 32,
    SYSCALL_GATHERS = 64,
    SYSCALL_TIMEOUT_IN_MS = 128, /* and not in a struct timespec */
    SYSCALL_TIME64 = 256,        /* whose members are wider than a word */
};

/* No register has this index. */
enum { NO_REGISTER = MAX_REGISTERS - 1 };

struct architecture {
    unsigned machine, word_size;
    const char *register_names[MAX_REGISTERS], *vector_prefix;
    const struct syscall_run *syscall_names;
    size_t register_count, vector_count;
    /* Indices of registers. */
    size_t sp, pc, flags, thread_pointer, call_arguments[CALL_ARGUMENTS];
    size_t syscall_number, syscall_result, syscall_arguments[SYSCALL_ARGUMENTS];
    unsigned red_zone, longest_instruction, syscall_length;
    /* The block of a GDB trace file: the registers up to pc, then these offsets. */
    size_t trace_size, trace_flags_offset, trace_vector_offset;
    const struct syscall_traits {
        int number;
        unsigned traits;
        int timeout_argument, timeout_result; /* of one that fails on a stop, and has a timeout */
    } * syscalls;
    size_t syscall_count;
    /* What socketcall stands for, by its first argument. */
    const struct socket_call {
        const char *name;
        int like; /* the call of its own that takes the same arguments */
        size_t argument_count;
    } * socket_calls;
    size_t socket_call_count;
    int clone, prctl, socketcall; /* 0 if there is none */
    bool arguments_are_on_stack;
    /* For taking hold of new processes. */
    unsigned char spin[2];         /* a jump to itself */
    unsigned char syscall_site[3]; /* a system call, and a harmless instruction */
    struct {
        size_t result, number, first, second, pc;
    } ptrace_order; /* of those registers, as the kernel gives them */
    /* Where the stack pointer is after a longjmp that is about to begin, or 0. */
    uint64_t (*longjmp_stack)(pid_t tid, const struct architecture *arch,
                              const struct registers *registers);
};

const struct architecture *architecture_for(unsigned machine, unsigned word_size);

int64_t arch_signed(const struct architecture *arch, uint64_t word);

/* The system call, if any, at whose end a thread was stopped. */
struct syscall_state {
    int number;       /* -1 for none */
    const char *name; /* if the number does not tell it */
    uint64_t arguments[SYSCALL_ARGUMENTS];
    unsigned traits;
    int64_t result;
    bool will_wait_on; /* the stop interrupted it, and it goes on afterwards */
    bool needs_repair; /* unless we make it go on, it fails */
};
struct syscall_state syscall_state_of(pid_t tid, const struct architecture *arch,
                                      const struct registers *registers);

unsigned syscall_traits(const struct architecture *arch, int number);
/* In seconds, infinite, or NaN if it cannot be read. `result` is what the call gives when that has
 * passed. */
double syscall_timeout(pid_t tid, const struct architecture *arch, const struct syscall_state *call,
                       int64_t *result);

/* As a result, makes the kernel restart the call, unless a signal handler runs first. */
enum { RESTART_UNLESS_HANDLED = -514 };
