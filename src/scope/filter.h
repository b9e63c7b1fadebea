/* Decides at once whether a snapshot is in scope: whether one of its frames lies in the code of a
 * sought function, or of an inlined copy of one. */
#pragma once

#include "capture/unwinder.h"
#include "symbols/finder.h"

struct filter_match {
    bool is_in_scope;
    size_t sought;
    uint64_t return_address; /* into the caller of the outermost such frame, or 0 */
};

struct filter;

/* For the snapshots of one layout. It copies what it needs of the places. */
struct filter *filter_create(struct layout *layout, const struct code_files *files,
                             const struct places *places, size_t most_frames);
void filter_destroy(struct filter *filter);

struct filter_match filter_test(struct filter *filter, const struct snapshot *snapshot);
