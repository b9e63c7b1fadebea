/* Undoes what a stop does to one thread's system call: a failure with EINTR, a short count, or a
 * restart_syscall that seccomp might punish. Only a traced thread is woken by a signal that it
 * ignores, so such a signal counts as our stop. */
#pragma once

#include "tracer/sites.h"
#include "tracer/stop.h"

/* Zeroed, there is nothing to repair. */
struct repair {
    enum {
        REPAIR_NONE,
        REPAIR_RESTART, /* of a call with a timeout, which we follow to its end */
        REPAIR_CUT,     /* a transfer, whose next piece begins when the thread goes on */
        REPAIR_PIECE,   /* the registers are set for that piece */
    } state;
    /* Of the last call, if that was followed: when it began, and whether we left it alone. */
    double began;
    bool was_untouched;
    bool is_settled;    /* a further piece brought nothing, so its short count is the true one */
    bool is_connecting; /* a second time, which ends with another error than the first would */
    double timeout_ends,
        deadline;              /* at the second, if it is not 0, the call is to be interrupted */
    struct registers original; /* of the transfer, with the count so far as its result */
    uint64_t least_result, piece_size;
    int restarted_call;
};

/* At a stop for `signal`, or with 0 at any other on the way back to the program's code. */
void repair_at_stop(struct repair *repair, const struct sites *sites, pid_t tid,
                    struct context *context, int signal);
void repair_at_syscall_entry(struct repair *repair, double now);
/* Returns whether the thread must be stopped once more. */
bool repair_at_syscall_exit(struct repair *repair, pid_t tid, struct context *context,
                            bool was_interrupted);
/* Just before the thread goes on. Returns whether its next system call is to be followed. */
bool repair_before_resume(struct repair *repair, pid_t tid, struct context *context);
/* The thread goes on without its calls being followed. */
void repair_lose_sight(struct repair *repair);

/* The registers as they would be had the thread's call never been disturbed. */
struct registers repair_true_registers(struct repair *repair, const struct sites *sites,
                                       const struct context *context);
/* Whether the program would be harmed if we let go of the thread now. */
bool repair_is_unfinished(const struct repair *repair);
