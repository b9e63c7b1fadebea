/* Registers as GDB lays them out, in a trace file and in a stub's reply alike. */
#pragma once

#include "linux/arch.h"

/* `block` has the architecture's gdb_block_size. The registers that we lack are left as they are.
 */
void register_block_fill(void *block, const struct architecture *arch,
                         const struct registers *registers);
