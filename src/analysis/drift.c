#include "analysis/drift.h"

#include <math.h>

/* One run cannot show how much runs differ. This much is assumed, with the weight of two runs. */
static const double assumed_drift = 0.07, weight_of_assumption = 2;

struct sampled_run {
    double weight, timed_weight, call_seconds; /* the last is a sum over the second */
};

static struct sampled_run *sample_runs(const struct profile *profile)
{
    struct sampled_run *runs = xcalloc(profile->run_count, sizeof *runs);
    for (size_t i = 0; i < profile->sample_count; i++) {
        const struct sample *sample = &profile->samples[i];
        if (!sample->run || sample->run > profile->run_count)
            continue;
        struct sampled_run *run = &runs[sample->run - 1];
        run->weight += sample->weight;
        if (sample->call_seconds >= 0 && !sample->call_is_partial) {
            run->timed_weight += sample->weight;
            run->call_seconds += sample->weight * sample->call_seconds;
        }
    }
    return runs;
}

static bool any_run_counts_calls(const struct profile *profile)
{
    for (size_t i = 0; i < profile->run_count; i++)
        if (profile->runs[i].calls)
            return profile->scope.has_every_call;
    return false;
}

/* A run's length says nothing of a function's cost in it: a benchmark may run for a fixed time. */
struct drift drift_of(const struct profile *profile, bool per_call)
{
    AUTO_FREE struct sampled_run *sampled = sample_runs(profile);
    bool has_calls = any_run_counts_calls(profile);
    bool counts_samples = profile->scope.function && !has_calls && !per_call;
    double sum = 0, squares = 0, runs = 0;
    for (size_t i = 0; i < profile->run_count; i++) {
        const struct run *run = &profile->runs[i];
        double units = !per_call ? 1 : has_calls ? (double)run->calls : sampled[i].timed_weight;
        double total = has_calls        ? run->call_seconds
                       : per_call       ? sampled[i].call_seconds
                       : counts_samples ? sampled[i].weight
                                        : run->wall_seconds;
        if (units && total >= 0) {
            runs++;
            sum += total / units;
            squares += total / units * total / units;
        }
    }
    if (runs < 2 || sum <= 0)
        return (struct drift){assumed_drift * assumed_drift, INFINITY};
    double seen = squares * runs * runs / (sum * sum) - runs;
    /* Chance alone makes counts differ, and that is allowed for apart. */
    seen = fmax(0, seen - (counts_samples ? (runs - 1) * runs / sum : 0));
    double freedom = weight_of_assumption + runs - 1;
    double with_assumption =
        (weight_of_assumption * assumed_drift * assumed_drift + seen) / freedom;
    return (struct drift){fmax(with_assumption, seen / (runs - 1)) / runs, freedom};
}
