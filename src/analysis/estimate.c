#include "analysis/estimate.h"

#include <math.h>

/* The chance of `first` or more successes. It sums outward, so `first` must lie above the mean. */
static double binomial_upper_tail(uint64_t trials, uint64_t first, double chance)
{
    double n = (double)trials, k = (double)first, sum = 0;
    double term = exp(lgamma(n + 1) - lgamma(k + 1) - lgamma(n - k + 1) + k * log(chance) +
                      (n - k) * log1p(-chance));
    for (uint64_t i = first; i <= trials && term > sum * 1e-14; i++) {
        sum += term;
        term *= (double)(trials - i) / (double)(i + 1) * chance / (1 - chance);
    }
    return sum;
}

static double beta_below(uint64_t a, uint64_t b, double x)
{
    uint64_t trials = a + b - 1;
    return a > trials * x ? binomial_upper_tail(trials, a, x)
                          : 1 - binomial_upper_tail(trials, b, 1 - x);
}

double beta_quantile(uint64_t a, uint64_t b, double probability)
{
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(beta_below(a, b, middle) < probability ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

struct estimate estimate_of(uint64_t seen, uint64_t of)
{
    /* Sorted rows ask for the same one many times in a row. */
    static struct estimate last;
    if (last.share == 0 || last.seen != seen || last.of != of)
        last = (struct estimate){seen, of, (seen + 1.0) / (of + 2.0),
                                 beta_quantile(seen + 1, of - seen + 1, 0.05),
                                 beta_quantile(seen + 1, of - seen + 1, 0.95)};
    return last;
}

struct estimate estimate_in_whole(uint64_t seen, uint64_t of, uint64_t n, uint64_t whole_n)
{
    return estimate_of(seen, n ? (of * whole_n + n / 2) / n : whole_n);
}

double share_is_at_least(uint64_t seen, uint64_t of)
{
    return seen ? beta_quantile(seen, of - seen + 1, 0.05) : 0;
}

double speedup_from(double share)
{
    return 1 / (1 - share);
}
