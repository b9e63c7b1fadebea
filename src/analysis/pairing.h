/* Finds the same thing in two profiles, between which the source may have been edited. */
#pragma once

#include "analysis/tally.h"

#define UNPAIRED SIZE_MAX

/* Each gives, for every row of the first tally, its row in the second. The caller frees that. */
typedef size_t *pairing_function(const struct tally tallies[2],
                                 const struct selection *const sides[2]);

pairing_function pair_functions, pair_lines, pair_waits;
