/* What a system call is called, and what it waits on. */
#pragma once

#include "linux/syscall_state.h"

/* Owns its strings. Zeroed, it is no call. */
struct system_call {
    char *name, *target;
    bool waiting;   /* false for the calls that only compute, such as mmap */
    uint64_t bytes; /* the size of a read or write that did not block */
};

/* The thread must be paused, so that its descriptors still mean what they did. Without a `pid`, the
 * call has no target. */
void system_call_init(struct system_call *call, pid_t pid, pid_t tid,
                      const struct syscall_state *state);
void system_call_deinit(struct system_call *call);
