/* Fits what GDB has found in one stretch of a walk to the frames that are known to be true. */
#pragma once

#include "capture/unwinder.h"
#include "gdb/stack.h"

/* The registers to give GDB. They stand within the call that the first frame has made. */
struct registers stretch_registers(const struct walk *walk, size_t index,
                                   const struct architecture *arch);
/* `part` has the process's own addresses. Returns whether the next stretch is to follow. */
bool stretch_fit(const struct walk *walk, size_t index, struct gdb_stack *part);
