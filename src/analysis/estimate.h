/* The Rule of Succession (docs/method.md). */
#pragma once

#include <stdint.h>

/* Fractions of the time, for a thing seen on `seen` of `of` samples; the range is the 90% one. */
struct estimate {
    uint64_t seen, of;
    double share, low, high;
};

struct estimate estimate_of(uint64_t seen, uint64_t of);
/* The same as a share of all samples, when the `of` were drawn from `n` of `whole_n`. */
struct estimate estimate_in_whole(uint64_t seen, uint64_t of, uint64_t n, uint64_t whole_n);
double speedup_from(double share);
/* The exact lower bound at 95%, which unlike the estimate's is 0 for a thing never seen. */
double share_is_at_least(uint64_t seen, uint64_t of);

/* Of Beta(a, b), for a and b of 1 or more. */
double beta_quantile(uint64_t a, uint64_t b, double probability);
