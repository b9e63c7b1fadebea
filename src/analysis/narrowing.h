/* What the user has asked to look at, kept so that it can be applied again to more samples. */
#pragma once

#include "analysis/selection.h"

/* Zeroed, it keeps everything. It owns its arrays, but not its strings. */
struct narrowing {
    const char *thread;
    double slower_than;
    struct narrowing_step {
        const char *pattern;
        bool keep;
    } * steps;
    size_t step_count;
    const char **mine;
    size_t mine_count;
};

/* Fills an empty selection. */
void narrowing_select(const struct narrowing *narrowing, const struct profile *profile,
                      struct selection *selection);
void narrowing_deinit(struct narrowing *narrowing);
