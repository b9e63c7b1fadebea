/* A ptrace stop: what kind it is, and the state of the thread that stands at it. */
#pragma once

#include "linux/context.h"

enum stop_kind {
    STOP_ENDED,
    STOP_INTERRUPT, /* ours; or a thread's first stop, or the news of a SIGCONT */
    STOP_JOB,       /* the whole process has been stopped by a signal */
    STOP_SIGNAL,
    STOP_SYSCALL,
    STOP_CHILD,
    STOP_VFORK_DONE,
    STOP_EXEC,
};

struct stop {
    enum stop_kind kind;
    int signal; /* that is to be delivered, or that killed the thread */
    bool is_vfork;
};

struct stop stop_decode(int wait_status);
/* The new child's id, or the id that the thread had before its exec. */
pid_t stop_other_thread(pid_t tid);
/* An interrupt is reported before the SIGTRAP of a breakpoint that the thread has just met. */
bool stop_has_trap_behind_it(pid_t tid);

static inline uint64_t signal_bit(int signal)
{
    return UINT64_C(1) << (signal - 1);
}
uint64_t stop_signal_mask(pid_t tid);
bool stop_set_signal_mask(pid_t tid, uint64_t mask);

/* False once the thread has been killed. */
bool stop_still_holds(pid_t tid);

struct sites;
/* As context_load_stop. `sites` may be NULL. */
bool stop_load(struct stop stop, pid_t tid, const struct sites *sites, struct context *context);
