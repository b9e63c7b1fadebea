/* A snapshot, in the format in which GDB saves what tracepoints collected. Unlike a stub, this
 * can tell GDB that it has only a part of a value, and GDB then shows that part. */
#pragma once

#include "base/text.h"
#include "capture/placement.h"

struct traced_thread {
    const struct snapshot *snapshot;
    const struct layout *layout;
    struct registers registers; /* in place of the snapshot's */
    unsigned char filler;       /* for those that are unknown, which the format cannot say */
};

/* Addresses, and the words that hold them, are moved to where the decoder has the files. */
void trace_file_build(struct text *file, const struct traced_thread *thread,
                      const struct placement *placement);
