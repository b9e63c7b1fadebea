/* A read, write or copy that a stop cuts short returns a count that it otherwise never would. The
 * thread then does the rest in pieces, each by the same system call, as seccomp may demand. */
#pragma once

#include "linux/syscall_state.h"

/* The least result that the call gives by itself, but for an error or the end of a file. It is 0 if
 * any result may be its own, or if we could not do the rest. */
uint64_t transfer_least_result(pid_t tid, const struct architecture *arch,
                               const struct syscall_state *call);
/* Whether the pieces would make up for a stop of the call, in which the thread sleeps. */
bool transfer_can_be_finished(pid_t tid, const struct architecture *arch,
                              const struct syscall_state *call);
/* Whether its arguments alone show that they might not. */
bool transfer_may_be_beyond_repair(const struct syscall_state *call);

struct piece {
    struct registers registers; /* at the instruction that makes the call */
    uint64_t size;
};
/* `original` has the count so far as its result. Fails if nothing is left of `least`. */
bool transfer_next_piece(pid_t tid, const struct architecture *arch,
                         const struct registers *original, uint64_t least, struct piece *piece);
