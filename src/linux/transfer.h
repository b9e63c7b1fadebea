/* A blocked write that a stop cuts short returns a short count, which it otherwise never would.
 * These work out the system calls that do the rest of it. */
#pragma once

#include "linux/arch.h"

/* Whether the thread stands at the end of such a call. */
bool transfer_was_cut(pid_t tid, const struct architecture *arch,
                      const struct registers *registers);

/* Sets up the call for the next piece after `done` bytes of the original. False if none is left. */
bool transfer_next_piece(pid_t tid, const struct architecture *arch,
                         const struct registers *original, uint64_t done, struct registers *piece);
