/* Finds the return addresses in a snapshot with libdw, in microseconds and without GDB. */
#pragma once

#include "capture/snapshot.h"

struct unwinder;

/* For the snapshots of one layout, which it retains. `files` must outlive it. */
struct unwinder *unwinder_create(struct layout *layout, const struct code_files *files);
void unwinder_destroy(struct unwinder *unwinder);

struct unwound_frame {
    uint64_t address;
    bool is_return_address; /* and not the place where the frame was interrupted */
};

/* Innermost first, for as long as the unwind tables lead on. Returns how many there are. */
size_t unwinder_walk(struct unwinder *unwinder, const struct snapshot *snapshot,
                     struct unwound_frame frames[], size_t most);
