/* A snapshot, in the format in which GDB saves what tracepoints collected. Unlike a stub, this
 * can tell GDB that it has only a part of a value, and GDB then shows that part. */
#pragma once

#include "base/text.h"
#include "capture/placement.h"

/* Stands in vector registers that were not read: a NaN both as a double and as floats, which GDB
 * prints so. */
#define UNREAD_VECTOR UINT64_C(0x7ffdead07ffdead0)
#define UNREAD_DOUBLE "nan(0xdead07ffdead0)"
#define UNREAD_FLOAT "nan(0x7dead0)"

/* Addresses, and the words that hold them, are moved to where the decoder has the files. */
void trace_file_build(struct text *file, const struct snapshot *snapshot,
                      const struct layout *layout, const struct placement *placement);
