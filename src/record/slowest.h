/* The slowest calls of a recording, each with the one stack that best shows what it did. That stack
 * is kept even if the call is left without samples. */
#pragma once

#include "record/stacks.h"

/* Zeroed, it is empty. */
struct slowest {
    struct slow_call {
        struct sample call; /* with no frames, and dated by its start */
        char *label;
        struct stack *stack; /* or NULL */
    } calls[SLOWEST_CALLS];  /* slowest first */
    size_t count;
};

/* `stacks` are the call's own. The label is copied. */
void slowest_consider(struct slowest *slowest, struct sample call, const char *label,
                      struct stack *const stacks[], size_t count);
void slowest_drop_quicker(struct slowest *slowest, double seconds);
void slowest_drop_labels(struct slowest *slowest);
