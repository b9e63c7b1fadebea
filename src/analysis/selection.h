/* The samples that a view looks at: all of a profile's, or some. */
#pragma once

#include "analysis/estimate.h"
#include "profile/profile.h"

struct selection {
    const struct profile *profile;
    const struct sample **samples;
    size_t count;
    uint64_t n, whole_n; /* shares are of the first, speedups of the second */
    struct clumps clumps, whole_clumps;
    uint64_t waiting;
    bool has_threads;  /* several in one process */
    bool has_speedups; /* none follows from the time of several threads, without a scope */
    bool *mine;        /* by a place's number: whether it is the user's own code */
    char *narrowed_by; /* in the user's words, or NULL */
};

/* narrowing_select also fills in `mine`. */
void selection_init(struct selection *selection, const struct profile *profile);
/* With room for as many samples as another has, and that one's totals. */
void selection_init_empty(struct selection *selection, const struct selection *like);
void selection_deinit(struct selection *selection);

/* Keeps the samples for which `test` gives `keep`. */
void selection_narrow(struct selection *selection, bool keep,
                      bool (*test)(const struct sample *sample, const void *context),
                      const void *context);

/* The samples that it now has become its whole. */
void selection_make_whole(struct selection *selection);

bool is_own_line(const struct selection *selection, const struct place *place);
bool selection_has_labels(const struct selection *selection);
/* The innermost frame in scope that is the user's own and has a line, or else the outermost. */
size_t innermost_own_level(const struct selection *selection, const struct sample *sample);

/* Those in scope, less the ones by which the C library starts every program and thread. */
size_t frames_after_start(const struct sample *sample);

/* For a thing seen on `seen` of `of` of these samples: its share of them, and of all the profile's.
 * The ends of the range are NaN where there is none. */
struct estimate selection_share(const struct selection *selection, uint64_t seen, uint64_t of);
struct estimate selection_share_of_whole(const struct selection *selection, uint64_t seen,
                                         uint64_t of);

/* Those of all calls or, once it is narrowed, of the calls that its samples are in, among which the
 * long ones are too many. The caller deinits them. */
struct histogram selection_call_times(const struct selection *selection);

/* What so many samples stand for. Negative if unknown. */
double selection_seconds(const struct selection *selection, uint64_t samples);

/* Each tick has a random turn in [0, 1). Returns the sample's first, and counts those before `end`.
 */
double sample_turn(const struct profile *profile, const struct sample *sample, double end,
                   unsigned *ticks_before_end);

/* The samples in an order that is random, by weight, and fixed by the profile's seed. The caller
 * frees the array. */
const struct sample **selection_random_order(const struct selection *selection);
