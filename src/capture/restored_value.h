/* Turns a value that GDB printed from a snapshot into the one that the program had. */
#pragma once

#include "base/arena.h"
#include "capture/placement.h"

/* Moves its addresses back, and says what was not copied. */
const char *restore_value(const struct placement *placement, const struct layout *layout,
                          struct arena *arena, const char *value);
