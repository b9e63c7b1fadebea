#include "analysis/estimate.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

/* The incomplete beta function by its continued fraction (DLMF 8.17.22), which is quick for an x
 * below the mean. */
static double lower_tail(double a, double b, double x)
{
    double above = 1, below = 0, fraction = 1, change = 0;
    for (uint64_t step = 1; fabs(change - 1) > 1e-13; step++) {
        double m = floor(step / 2.0), scale = x / ((a + step - 1) * (a + step));
        double term = step % 2 ? -(a + m) * (a + b + m) * scale : m * (b - m) * scale;
        above = 1 + term / above;
        below = 1 / (1 + term * below);
        change = above * below;
        fraction *= change;
    }
    return exp(lgamma(a + b) - lgamma(a + 1) - lgamma(b) + a * log(x) + b * log1p(-x)) / fraction;
}

static double beta_below(double a, double b, double x)
{
    return x < (a + 1) / (a + b + 2) ? lower_tail(a, b, x) : 1 - lower_tail(b, a, 1 - x);
}

double beta_quantile(double a, double b, double probability)
{
    double low = 0, high = 1;
    for (int i = 0; i < 40; i++) {
        double middle = (low + high) / 2;
        *(beta_below(a, b, middle) < probability ? &low : &high) = middle;
    }
    return (low + high) / 2;
}

/* Which of the clumped samples have the thing is not asked, so this takes the worst case. */
double effective_part(struct clumps clumps, uint64_t seen, uint64_t of)
{
    double share = (seen + 1.0) / (of + 2.0), rarer = fmin(share, 1 - share);
    double with = fmin(clumps.share, rarer), without = clumps.share - with;
    double variance = rarer * (1 - rarer);
    return variance /
           (variance + (clumps.size - 1) * (with * pow(1 - rarer, 2) + without * pow(rarer, 2)));
}

struct estimate estimate_of(uint64_t seen, uint64_t of, struct clumps clumps)
{
    /* Sorted rows ask for the same one many times in a row. */
    static struct estimate last;
    static double last_part;
    double part = effective_part(clumps, seen, of), share = (seen + 1.0) / (of + 2.0);
    double a = part * seen + 1, b = part * (of - seen) + 1;
    if (last_part != part || last.seen != seen || last.of != of)
        last = (struct estimate){seen, of, share, fmin(share, beta_quantile(a, b, 0.05)),
                                 fmax(share, beta_quantile(a, b, 0.95))};
    last_part = part;
    return last;
}

double share_is_at_least(uint64_t seen, uint64_t of, struct clumps clumps)
{
    double part = effective_part(clumps, seen, of);
    return seen ? beta_quantile(part * seen, part * (of - seen) + 1, 0.05) : 0;
}

double speedup_from(double share)
{
    return 1 / (1 - share);
}

struct short_text format_factor(double factor)
{
    struct short_text result;
    snprintf(result.text, sizeof result.text, "%.*f", factor < 9.95, factor);
    if (ends_with(result.text, ".0"))
        result.text[strlen(result.text) - 2] = '\0';
    return result;
}
