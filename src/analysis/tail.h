/* The slowest calls of a profile, set against its typical ones (docs/method.md). */
#pragma once

#include "analysis/diff.h"

/* The typical calls are the diff's first side, and the slow ones its second. */
struct tail {
    double shortest; /* of the slow ones */
    struct histogram times[2];
    struct selection sides[2];
    struct diff diff;
};

bool tail_is_long(const struct profile *profile);

/* Fails if the calls do not fall into two groups. The tail must not move until it is ended. */
bool tail_init(struct tail *tail, const struct selection *selection);
void tail_deinit(struct tail *tail);

/* The innermost of the user's lines that has most of the slow calls' extra time, or NULL. */
const struct change *tail_main_line(const struct tail *tail);
