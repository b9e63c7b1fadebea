/* The entry in a profile for one run of a program, or one process that was attached to. */
#pragma once

#include <sys/resource.h>

#include "profile/profile.h"

/* With the host, and the rank that a launcher such as mpirun gave us. */
struct run run_from_usage(struct profile *profile, const struct rusage *before,
                          const struct rusage *after, double wall_seconds);
