/* How much a profile's cost differs from one run to the next (docs/method.md). */
#pragma once

#include "profile/profile.h"

struct drift {
    double variance; /* of the mean over its runs, relative to that mean */
    double freedom;  /* the degrees with which that is known; infinite where it is only assumed */
};

struct drift drift_of(const struct profile *profile, bool per_call);
