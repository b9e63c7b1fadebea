/* The child that a process waits for, and its name. */
#pragma once

#include <sys/types.h>

/* By our own PID namespace. Zeroed, there is no such wait. */
struct awaited_child {
    pid_t parent;
    pid_t child; /* 0 for any */
};

/* `id` is as the parent sees it. One that is not positive means any. */
struct awaited_child child_by_id(pid_t parent, pid_t id);
struct awaited_child child_by_descriptor(pid_t parent, pid_t tid, int descriptor);

/* The caller frees the array. */
pid_t *children_of(pid_t parent, size_t *count);

/* "child NAME", or "any child" if several programs could end the wait; NULL if none is left. The
 * caller frees it. */
char *child_describe(struct awaited_child awaited);
