/* The registers of a thread that the tracer has stopped, to be changed freely and then stored.
 *
 * On every processor they show a system call in one way: the pc is past its instruction, its number
 * and arguments are there, and a call that will go on has a restart code for its result. */
#pragma once

#include "linux/arch.h"

enum { HARDWARE_BREAKPOINTS = 2 };

enum stop_setting {
    ON_WAY_OUT, /* of the kernel, where signals are delivered and calls restarted */
    AT_TRAP,    /* the same, but after an instruction that trapped; only find_call tells */
    AT_SYSCALL, /* its entry or its exit */
    WITHIN_SYSCALL,
};

/* Zeroed, it has never been loaded. */
struct context {
    const struct architecture *arch;
    struct registers registers;
    unsigned char kernel[64 * sizeof(uint64_t)];
    enum stop_setting setting;
    bool is_followed; /* up to the next stop, so that no system call can pass unseen */
    /* For a processor whose kernel does not show the call on the way out. */
    struct call_trail {
        uint64_t number;            /* that the kernel has, at a stop for a system call */
        bool has_failed;            /* with EINTR, as the stop found it */
        bool is_restarted_by_us;    /* and so the kernel will not end it for a signal's handler */
        int resumed_call;           /* which the kernel will go on with as restart_syscall; or 0 */
        bool avoids_resumption;     /* so that call is to be made anew instead */
        unsigned entries_to_follow; /* before a stop after a call's instruction can be believed */
        uint64_t interrupted_sp;    /* to which a signal's handler will return */
    } trail;
};

struct stop_facts {
    enum stop_setting setting;
    int signal; /* that is to be delivered, or 0 */
    /* The code as it would be without us. Returns how much could be read. */
    size_t (*read_code)(const void *source, uint64_t address, unsigned char *bytes, size_t size);
    const void *source;
};

/* Both fail if the thread has been killed, or is of a processor that we cannot trace. The first is
 * for a stop that the tracer has caused itself, and need not find a system call. */
bool context_load(struct context *context, pid_t tid);
bool context_load_stop(struct context *context, pid_t tid, const struct stop_facts *facts);
/* Adds the thread pointer and the vector registers. */
void context_complete(struct context *context, pid_t tid);
void context_store(struct context *context, pid_t tid);

/* Whether the thread must stop at its next system call, for its context to stay true. */
bool context_needs_following(const struct context *context);
/* Whether the program could be harmed if we let go of it before that. */
bool context_is_unfinished(const struct context *context);
/* Whether a system call of ours would make the thread's own begin its timeout anew. */
bool context_minds_injection(const struct context *context);
/* The thread has made a system call of ours since this was loaded. */
void context_note_injection(struct context *context);

/* Registers that a system call destroys, so that the program never has one among their uses. */
struct volatile_state {
    long note;
    size_t size;
    unsigned char bytes[9 << 10];
};
void context_save_volatile(const struct context *context, pid_t tid, struct volatile_state *state);
void context_restore_volatile(pid_t tid, const struct volatile_state *state);

static inline uint64_t context_pc(const struct context *context)
{
    return context->registers.general[context->arch->pc];
}

/* What each processor does for itself. The last four may be NULL. */
struct thread_control {
    /* Has the thread alone trap before the instructions at these addresses, of which 0 is none. */
    bool (*set_hardware_breakpoints)(pid_t tid, const uint64_t addresses[HARDWARE_BREAKPOINTS]);
    bool passes_hardware_breakpoint; /* by itself, when it is resumed at one that it has met */
    /* Corrects the newest return address on the thread's shadow stack, if it has one. */
    void (*correct_shadow_stack)(pid_t tid, uint64_t return_address);
    /* Where that is not among the named registers. */
    uint64_t (*read_thread_pointer)(pid_t tid);
    /* Fills in the system call, and takes it out again for the kernel's sake. `last` are the
     * registers with which the thread was last resumed. */
    void (*find_call)(struct context *context, pid_t tid, const struct stop_facts *facts,
                      const struct registers *last);
    void (*hide_call)(struct context *context, pid_t tid, struct registers *stored);
    void (*save_volatile_state)(pid_t tid, struct volatile_state *state);
};
