/* What the product says to its reader, read from the files in prompts/. */
#pragma once

#include <stddef.h>

#include "base/arena.h"

struct prompts {
    const char **opening; /* paragraphs */
    size_t opening_count;
    struct arena arena;
};

/* Reads the files that are compiled in. */
void prompts_init(struct prompts *prompts);
void prompts_deinit(struct prompts *prompts);
