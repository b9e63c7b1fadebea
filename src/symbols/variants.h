/* The code of a function that is not under its own symbol, where GDB does not look: a compiler's
 * clones, such as f.part.0, and the versions among which an ifunc chooses when it is loaded. */
#pragma once

#include "symbols/code_file.h"

struct variants {
    struct address_range *items; /* each begins at an entry */
    size_t count;
    uint64_t resolver; /* which has the name, but is no call of the function; or 0 */
    bool is_exported;
};

/* `debug_file` may be -1. The caller frees the items. */
struct variants variants_find(const struct code_file *file, int debug_file, const char *name);
