/* Takes hold of all the threads of a running process, and stops none. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* Returns an errno, or 0 and the threads, the main one first; the caller frees the array. Those
 * that were born traced meanwhile are left out, since their parents will tell of them. */
int seize_process(pid_t pid, long options, pid_t **tids, size_t *count);
/* The same for the threads that are still untraced, of a process that has been seized. */
void seize_latecomers(pid_t pid, long options, pid_t **tids, size_t *count);

/* Whether we trace it, and have yet to hear of its end. */
bool is_our_tracee(pid_t tid);
