#include "analysis/selection.h"

#include <math.h>
#include <stdlib.h>

#include "base/random.h"
#include "profile/names.h"

static bool pools_threads(const struct profile *profile)
{
    struct map runs = {0}, threads = {0};
    for (size_t i = 0; i < profile->sample_count; i++) {
        unsigned key[] = {profile->samples[i].run, profile->samples[i].tid};
        map_add(&runs, key, sizeof *key);
        map_add(&threads, key, sizeof key);
    }
    bool pooled = threads.count > runs.count;
    map_deinit(&runs);
    map_deinit(&threads);
    return pooled;
}

void selection_init(struct selection *selection, const struct profile *profile)
{
    *selection =
        (struct selection){.profile = profile,
                           .samples = xcalloc(profile->sample_count, sizeof *selection->samples),
                           .count = profile->sample_count,
                           .n = profile_n(profile),
                           .has_speedups = profile->scope.function || !pools_threads(profile)};
    selection->whole_n = selection->n;
    for (size_t i = 0; i < profile->sample_count; i++)
        selection->samples[i] = &profile->samples[i];
}

void selection_deinit(struct selection *selection)
{
    free(selection->samples);
    *selection = (struct selection){0};
}

void selection_narrow(struct selection *selection, bool keep,
                      bool (*test)(const struct sample *sample, const void *context),
                      const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        if (test(selection->samples[i], context) == keep)
            selection->samples[kept++] = selection->samples[i];
        else
            selection->n -= selection->samples[i]->weight;
    }
    selection->count = kept;
}

static bool is_of_thread(const struct sample *sample, const void *pattern)
{
    return thread_matches(pattern, sample->tid, sample->thread);
}

void selection_only_thread(struct selection *selection, const char *pattern)
{
    selection_narrow(selection, true, is_of_thread, pattern);
}

static bool is_slower(const struct sample *sample, const void *seconds)
{
    return sample->call_seconds > *(const double *)seconds;
}

void selection_only_slower_than(struct selection *selection, double seconds)
{
    selection_narrow(selection, true, is_slower, &seconds);
}

double selection_seconds(const struct selection *selection, uint64_t samples)
{
    double whole = selection->profile->scope.seconds;
    return whole < 0 || !selection->whole_n ? whole : whole * samples / selection->whole_n;
}

struct drawn {
    double turn;
    const struct sample *sample;
};

static int earliest_first(const void *a, const void *b)
{
    return COMPARE(((const struct drawn *)a)->turn, ((const struct drawn *)b)->turn);
}

const struct sample **selection_random_order(const struct selection *selection)
{
    AUTO_FREE struct drawn *draws = xcalloc(selection->count, sizeof *draws);
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        struct random random = random_keyed(selection->profile->seed, sample->id);
        draws[i] = (struct drawn){-log1p(-random_uniform(&random)) / sample->weight, sample};
    }
    array_sort(draws, selection->count, sizeof *draws, earliest_first);
    const struct sample **order = xcalloc(selection->count, sizeof *order);
    for (size_t i = 0; i < selection->count; i++)
        order[i] = draws[i].sample;
    return order;
}
