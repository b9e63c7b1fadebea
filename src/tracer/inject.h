/* Has a stopped thread make a system call of ours. A seccomp filter judges such a call, so this is
 * only for what the user asked for, or where the program would otherwise die. */
#pragma once

#include "tracer/stop.h"

struct injection {
    uint64_t instruction; /* the address of one that makes a system call */
    const char *name;
    uint64_t arguments[2];
    int64_t result;
    pid_t child;   /* if the call made one, which has yet to be waited for */
    uint64_t mask; /* of the signals that the thread blocks; a child is born with all blocked */
};

/* Leaves the thread stopped, and as it was. Fails if it was killed. */
bool inject_syscall(pid_t tid, const struct context *context, struct injection *injection);
/* Gives the child of an injected call the registers and the mask of its parent. */
bool inject_finish_child(const struct injection *injection, const struct context *parent,
                         struct context *child);
