/* What a system call is called, and what it waits on. */
#pragma once

#include "linux/awaited_child.h"
#include "linux/syscall_state.h"

/* Owns its strings. Zeroed, it is no call. */
struct system_call {
    char *name, *target;
    bool waiting;   /* false for calls that only compute, such as mmap, or that cannot block */
    uint64_t bytes; /* the size of a read or write that did not block */
    struct awaited_child child;
};

/* The thread must be paused, so that its descriptors still mean what they did. `tid` is 0 for one
 * that /proc does not show. */
void system_call_init(struct system_call *call, pid_t tid, const struct architecture *arch,
                      const struct syscall_state *state);
void system_call_find_target(struct system_call *call, pid_t pid, pid_t tid,
                             const struct syscall_state *state);
/* For wait4 and its kin. */
struct awaited_child system_call_child(pid_t pid, pid_t tid, const struct syscall_state *state);
/* While the wait lasts. A child may since have become another program. */
void system_call_refresh(struct system_call *call);
void system_call_deinit(struct system_call *call);
