/* One breakpoint in a program's memory, with the semaphore of its probe. `memory` is a descriptor
 * from proc_open_memory. */
#pragma once

#include "linux/arch.h"

struct patch {
    uint64_t address, semaphore; /* the second may be 0 */
    unsigned char original[8];   /* enough to tell the code from whatever has taken its place */
    unsigned size;
    struct opcode breakpoint;
};

/* Both do nothing, and fail, unless the memory is as they expect it. */
bool patch_apply(const struct patch *patch, int memory);
bool patch_undo(const struct patch *patch, int memory);
