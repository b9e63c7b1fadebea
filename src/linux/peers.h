/* Who else has a pipe, a socket or a locked file open, from /proc. */
#pragma once

#include "linux/awaited.h"

struct open_end {
    pid_t pid;
    int descriptor;
};

/* What would show who ends a wait. Zeroed, only the end itself is of interest. */
enum { MOST_WATCHED_ENDS = 6 };
struct watched_wait {
    uint64_t futex;
    struct open_end ends[MOST_WATCHED_ENDS];
    bool awaits_input, awaits_sigchld;
};

/* What the links in /proc/PID/fd read for the thing that is awaited: the other end of a pipe or of
 * a socket on this machine, or the file. NULL if there is none. The caller frees it. */
char *peer_link(pid_t tid, const struct awaited *awaited);
/* Appends the descriptors with that link through which the process could end the wait. */
void peer_find_ends(pid_t pid, const char *link, const struct awaited *awaited,
                    struct open_end **ends, size_t *count);
/* Whether it has a lock through that descriptor which keeps this one waiting. The result is then
 * the process that took it, or -1 if the kernel does not say; otherwise 0. */
pid_t peer_blocking_lock(struct open_end end, const struct file_lock *wanted);
