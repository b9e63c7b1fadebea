/* What a tagged activity costs. */
#pragma once

#include "analysis/selection.h"

struct tag_count {
    const struct tag *tag;
    uint64_t seen, of;
    bool of_looked_at; /* or else of the whole selection */
};

/* Most seen first; one for each of the profile's tags. The caller frees the array. */
struct tag_count *count_tags(const struct selection *selection);
