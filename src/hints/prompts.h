/* What the product says to its reader, from the files in prompts/ and the user's own
 * (docs/prompts.md). */
#pragma once

#include "base/arena.h"
#include "base/error.h"

struct condition {
    const char *pattern;
    size_t bytes_under; /* 0 for any size */
    bool excludes;
};

struct hint {
    const char *name, *question;
    bool needs_repeats; /* one long wait is not it */
    struct condition *conditions;
    size_t condition_count;
};

struct prompts {
    const char **opening; /* paragraphs */
    size_t opening_count;
    const char *walk_introduction, *walk_question, *walk_on_repeat;
    struct hint *hints;
    size_t hint_count;
    struct arena arena;
};

/* Reads the files that are compiled in. */
void prompts_init(struct prompts *prompts);
/* A hint replaces an earlier one of its name. */
bool prompts_add_file(struct prompts *prompts, const char *path, struct error *error);
void prompts_deinit(struct prompts *prompts);
