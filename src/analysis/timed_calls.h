/* The calls that a profile has timed: which they were, and the slowest of them. */
#pragma once

#include "analysis/selection.h"

/* Whether the call times are those of all calls in scope, or of a fair part of them. */
bool has_typical_times(const struct scope *scope);
/* Which calls were timed, and what is therefore unknown. NULL without -f; the caller frees it. */
char *describe_following(const struct scope *scope);
/* Also if an end of it was not seen. */
double longest_call(const struct profile *profile);

struct timed_call {
    const struct sample *stack; /* which shows what it mostly did, and has its time and label */
    double began;               /* negative if unknown */
    uint64_t seen;
};

/* Slowest first. A narrowed selection has only those that its samples are in. The caller frees
 * them. */
struct timed_call *timed_calls_of(const struct selection *selection, size_t *count);
/* Of the frame that best says what a sample does. */
size_t telling_level(const struct selection *selection, const struct sample *sample);
/* That frame's place in the call's stack, or NULL. */
const struct place *timed_call_place(const struct selection *selection,
                                     const struct timed_call *call);
