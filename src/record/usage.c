#include "record/usage.h"

#include <stdlib.h>
#include <sys/utsname.h>

static double seconds_of(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

struct run run_from_usage(struct profile *profile, const struct rusage *before,
                          const struct rusage *after, double wall_seconds)
{
    static const char *const ranks[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                        "SLURM_PROCID"};
    long switches = after->ru_nvcsw + after->ru_nivcsw - before->ru_nvcsw - before->ru_nivcsw;
    struct utsname system;
    struct run run = {.exit_code = -1,
                      .wall_seconds = wall_seconds,
                      .user_seconds = seconds_of(after->ru_utime) - seconds_of(before->ru_utime),
                      .system_seconds = seconds_of(after->ru_stime) - seconds_of(before->ru_stime),
                      .max_rss_kb = after->ru_maxrss,
                      .minor_faults = after->ru_minflt - before->ru_minflt,
                      .major_faults = after->ru_majflt - before->ru_majflt,
                      .context_switches = switches > 0 ? switches : 0,
                      .host =
                          profile_intern(profile, uname(&system) == 0 ? system.nodename : NULL)};
    for (size_t i = 0; i < COUNT_OF(ranks) && !run.rank; i++)
        run.rank = profile_intern(profile, getenv(ranks[i]));
    return run;
}
