/* Limits how often something may stop a thread, while it allows for a burst. */
#pragma once

#include <math.h>
#include <stdbool.h>

/* The seconds' worth that can be saved up. */
#define ALLOWANCE_SECONDS 0.5

/* Zeroed, it is whole. */
struct allowance {
    double whole_again;
};

static inline struct allowance allowance_of(double seconds_worth, double now)
{
    return (struct allowance){now + ALLOWANCE_SECONDS - seconds_worth};
}

/* Fails when none is left. */
static inline bool allowance_spend(struct allowance *allowance, double per_second, double now)
{
    allowance->whole_again = fmax(allowance->whole_again, now) + 1 / per_second;
    return allowance->whole_again < now + ALLOWANCE_SECONDS;
}
