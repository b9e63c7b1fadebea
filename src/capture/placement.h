/* Where the decoding GDB has each file. Files move with every run and dlopen, and making GDB read
 * them again is slow; so each stays where it first was, and the snapshots are moved to match. */
#pragma once

#include "capture/snapshot.h"
#include "gdb/gdb.h"

struct placement {
    struct loaded_file *placed;
    size_t count;
};

/* Has GDB load the layout's files, and unload others that are in their way or in that of the
 * snapshot, if there is one. Fails if the executable would have to go, which takes a new GDB. */
bool placement_update(struct placement *placement, struct gdb *gdb, const struct layout *layout,
                      const struct snapshot *snapshot);
void placement_deinit(struct placement *placement);

/* From an address in the process to the same in GDB, and back. */
uint64_t placement_forward(const struct placement *placement, const struct layout *layout,
                           uint64_t address);
uint64_t placement_back(const struct placement *placement, const struct layout *layout,
                        uint64_t address);
