/* The samples that a view looks at: all of a profile's, or some. */
#pragma once

#include "profile/profile.h"

struct selection {
    const struct profile *profile;
    const struct sample **samples;
    size_t count;
    uint64_t n, whole_n; /* shares are of the first, speedups of the second */
    /* Without a scope, the time of several threads is summed, and no speedup follows from it. */
    bool has_speedups;
};

void selection_init(struct selection *selection, const struct profile *profile);
void selection_deinit(struct selection *selection);

/* Keeps the samples for which `test` gives `keep`. */
void selection_narrow(struct selection *selection, bool keep,
                      bool (*test)(const struct sample *sample, const void *context),
                      const void *context);
void selection_only_thread(struct selection *selection, const char *pattern);
void selection_only_slower_than(struct selection *selection, double seconds);

/* What so many samples stand for. Negative if unknown. */
double selection_seconds(const struct selection *selection, uint64_t samples);

/* The samples in an order that is random, by weight, and fixed by the profile's seed. The caller
 * frees the array. */
const struct sample **selection_random_order(const struct selection *selection);
