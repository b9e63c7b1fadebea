/* The Rule of Succession (docs/method.md). */
#pragma once

#include <stdint.h>

#include "base/duration.h"

/* Fractions of the time, for a thing seen on `seen` of `of` samples; the range is the 90% one. */
struct estimate {
    uint64_t seen, of;
    double share, low, high;
};

/* The share of the samples that came several at a time, and how many at a time. */
struct clumps {
    double share, size;
};
#define NO_CLUMPS ((struct clumps){0, 1})

/* The effective number of samples, as a part of `of`. */
double effective_part(struct clumps clumps, uint64_t seen, uint64_t of);

struct estimate estimate_of(uint64_t seen, uint64_t of, struct clumps clumps);
double speedup_from(double share);
struct short_text format_factor(double factor);
/* The exact lower bound at 95%, which unlike the estimate's is 0 for a thing never seen. */
double share_is_at_least(uint64_t seen, uint64_t of, struct clumps clumps);

/* Of Beta(a, b). */
double beta_quantile(double a, double b, double probability);
