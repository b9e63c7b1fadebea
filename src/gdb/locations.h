/* Walks the locations of a breakpoint in MI, for this folder only. */
#pragma once

#include "gdb/mi.h"

/* The first location after `previous` (NULL to begin) that is neither pending nor a PLT stub. */
const struct mi_value *next_real_location(const struct mi_value *breakpoint,
                                          const struct mi_value *previous);
