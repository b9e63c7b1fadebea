/* A seeded generator (SplitMix64), and the two ways that we draw from it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct random {
    uint64_t state; /* the seed, to begin with */
};

uint64_t random_next(struct random *random);
/* In [0, 1). */
double random_uniform(struct random *random);
size_t random_below(struct random *random, size_t limit);
/* A generator that depends only on `seed` and `key`, for draws that must be repeatable. */
struct random random_keyed(uint64_t seed, uint64_t key);

/* Chooses exactly `wanted` of `count` items, each equally likely and evenly spread over their
 * order. The caller frees the flags. */
bool *random_spread_choice(struct random *random, size_t count, size_t wanted);
