/* Registers as GDB lays them out, in a trace file and in a stub's reply alike. */
#pragma once

#include "linux/arch.h"

/* `block` has the architecture's gdb_block_size. The bytes that we lack become `filler`. */
void register_block_fill(void *block, const struct architecture *arch,
                         const struct registers *registers, unsigned char filler);
