/* Keeps the program's own handling of SIGTRAP. When a thread that blocks or ignores it meets one of
 * our traps, the kernel unblocks it and resets the handler, and keeps no record of either. So we
 * keep that record, from /proc, from sites in the C library and from followed calls, and put both
 * back. tests/programs/traps.c has each case. */
#pragma once

#include "tracer/allowance.h"
#include "tracer/sites.h"

/* Zeroed, nothing is known yet. */
struct process_sigtrap {
    enum { TRAP_UNREAD, TRAP_DEFAULT, TRAP_IGNORED, TRAP_HANDLED, TRAP_HANDLER_UNKNOWN } action;
    uint64_t handler;
    bool is_reset;      /* by the kernel, and has yet to be put back */
    bool was_delivered; /* to this handler, which may have been meant for one signal */
    struct allowance action_changes, mask_changes;
    double next_try;
};

struct thread_sigtrap {
    uint64_t mask;
    bool was_blocked; /* at its last hit */
    bool is_pending;  /* one of the program's own has merged with ours, and is to be sent again */
    bool awaits_end_of_call; /* to make a call of ours, which its own would have minded */
    bool asks_for_action;    /* the last hit was at a sigaction of SIGTRAP */
    /* The change that the last hit told of, and what the record said before it. */
    enum { NO_CHANGE, CHANGE_TOLD, CHANGE_RECORDED } change;
    uint64_t new_handler, mask_before;
    struct process_sigtrap action_before;
};

struct tracees;
struct process;
struct thread;

/* Before a site goes in. Fails if a hit would do harm that could not be undone. */
bool sigtrap_prepare(struct tracees *tracees, struct process *process);
/* Whether a site could harm no more than a mask. The thread is blocked. */
bool sigtrap_is_at_default(struct tracees *tracees, struct thread *thread);
void sigtrap_inherit(struct thread *child, const struct thread *parent);
void sigtrap_after_exec(struct process_sigtrap *new, const struct process_sigtrap *old);

/* Whether a SIGTRAP that looks like the program's own can only have come with a trap of ours. */
bool sigtrap_was_blocked(const struct thread *thread);
/* At a hit, where `site` may be NULL; and at the trap that ends the time in a slot. */
void sigtrap_on_hit(struct tracees *tracees, struct thread *thread, const struct site *site);
void sigtrap_on_passage(struct tracees *tracees, struct thread *thread);
/* The thread has been put back on the site of its last hit, and has changed nothing yet. */
void sigtrap_on_move_back(struct thread *thread);
/* At one of the program's own. Returns whether it is to be delivered. */
bool sigtrap_on_signal(struct thread *thread, int code);
void sigtrap_on_syscall_exit(struct thread *thread);
void sigtrap_before_resume(struct thread *thread);

/* At a stop outside any system call: does what had to wait for one. */
void sigtrap_settle(struct tracees *tracees, struct thread *thread);
/* Whether there is any such thing, for which some thread must now be stopped. */
bool sigtrap_needs_stop(const struct process *process);
/* Interrupts one if so, and returns the time of the next try. */
double sigtrap_keep_time(struct tracees *tracees, struct process *process, double now);
