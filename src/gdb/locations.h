/* Walks the locations of a breakpoint in MI, for this folder only. */
#pragma once

#include "gdb/gdb.h"
#include "gdb/mi.h"

/* The first location after `previous` (NULL to begin) that is not pending, a PLT stub or unmeant.
 */
const struct mi_value *next_real_location(const struct mi_value *breakpoint,
                                          const struct mi_value *previous);
/* Those in the lambdas and local classes of the function that was asked for. */
void disable_unmeant_locations(struct gdb *gdb, const struct mi_value *breakpoint);
