/* Has a stopped thread make a system call of ours. A seccomp filter judges such a call, so callers
 * first ask thread_has_own_filter. */
#pragma once

#include "tracer/sites.h"
#include "tracer/stop.h"

struct injection {
    const char *name;
    uint64_t arguments[SYSCALL_ARGUMENTS];
    int64_t result;
    pid_t child;   /* if the call made one, which has yet to be waited for */
    uint64_t mask; /* of the signals that the thread blocks; a child is born with all blocked */
    struct volatile_state kept;
};

/* The thread must not be within a system call. It is left as it was, at a STOP_INTERRUPT. Without
 * `sites`, it must have just made a call of its own. Fails if it was killed, or no slot is free. */
bool inject_syscall(pid_t tid, struct context *context, struct sites *sites,
                    struct injection *injection);
/* Gives the child of an injected call the registers and the mask of its parent. */
bool inject_finish_child(const struct injection *injection, const struct context *parent,
                         struct context *child);
