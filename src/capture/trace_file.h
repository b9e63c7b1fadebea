/* A copy, in the format in which GDB saves what tracepoints collected. */
#pragma once

#include "base/text.h"
#include "capture/placement.h"

/* Addresses, and the words that hold them, are moved to where the decoder has the files. */
void trace_file_build(struct text *file, const struct copy *copy, const struct layout *layout,
                      const struct placement *placement);
