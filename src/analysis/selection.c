#include "analysis/selection.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "base/text.h"

/* Whether some run, or else some process, has samples of several threads. */
static bool pools_threads(const struct profile *profile, bool of_a_run)
{
    struct map groups = {0}, threads = {0};
    for (size_t i = 0; i < profile->sample_count; i++) {
        const struct sample *sample = &profile->samples[i];
        unsigned key[] = {sample->run, of_a_run ? 0 : sample->pid, sample->tid};
        map_add(&groups, key, 2 * sizeof *key);
        map_add(&threads, key, sizeof key);
    }
    bool pooled = threads.count > groups.count;
    map_deinit(&groups);
    map_deinit(&threads);
    return pooled;
}

static struct clumps clumps_of(const struct selection *selection)
{
    double clumped = 0, sizes = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        if (sample->clump > 1) {
            clumped += sample->weight;
            sizes += sample->weight * sample->clump;
        }
    }
    return clumped ? (struct clumps){clumped / selection->n, sizes / clumped} : NO_CLUMPS;
}

void selection_make_whole(struct selection *selection)
{
    selection->whole_n = selection->n;
    selection->whole_clumps = selection->clumps = clumps_of(selection);
}

void selection_init(struct selection *selection, const struct profile *profile)
{
    *selection =
        (struct selection){.profile = profile,
                           .samples = xcalloc(profile->sample_count, sizeof *selection->samples),
                           .count = profile->sample_count,
                           .n = profile_n(profile),
                           .has_threads = pools_threads(profile, false)};
    selection->has_speedups = profile->scope.function || !pools_threads(profile, true);
    for (size_t i = 0; i < profile->sample_count; i++) {
        selection->samples[i] = &profile->samples[i];
        selection->waiting += profile->samples[i].waiting ? profile->samples[i].weight : 0;
    }
    selection_make_whole(selection);
}

void selection_init_empty(struct selection *selection, const struct selection *like)
{
    size_t places = like->profile->place_count;
    *selection = *like;
    selection->samples = xcalloc(like->count, sizeof *selection->samples);
    selection->count = 0;
    selection->narrowed_by = NULL;
    selection->mine =
        memcpy(xcalloc(places + 1, sizeof *like->mine), like->mine, places * sizeof *like->mine);
}

void selection_deinit(struct selection *selection)
{
    free(selection->samples);
    free(selection->mine);
    free(selection->narrowed_by);
    *selection = (struct selection){0};
}

void selection_narrow(struct selection *selection, bool keep,
                      bool (*test)(const struct sample *sample, const void *context),
                      const void *context)
{
    size_t kept = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        if (test(sample, context) == keep) {
            selection->samples[kept++] = sample;
        } else {
            selection->n -= sample->weight;
            selection->waiting -= sample->waiting ? sample->weight : 0;
        }
    }
    selection->count = kept;
    selection->clumps = clumps_of(selection);
}

bool selection_has_labels(const struct selection *selection)
{
    for (size_t i = 0; i < selection->count; i++)
        if (selection->samples[i]->label)
            return true;
    return false;
}

size_t innermost_own_level(const struct selection *selection, const struct sample *sample)
{
    size_t level = 0;
    while (level + 1 < sample->frames_in_scope &&
           !(sample->frames[level].place->file &&
             selection->mine[sample->frames[level].place->number]))
        level++;
    return level;
}

size_t frames_after_start(const struct sample *sample)
{
    enum { MOST_STARTING_FRAMES = 4 };
    size_t count = sample->frames_in_scope;
    for (size_t level = count;
         level-- > 1 && level + MOST_STARTING_FRAMES >= sample->frames_in_scope;) {
        const char *function = sample->frames[level].place->function;
        if (starts_with(function, "__libc_start_") || same_string(function, "start_thread"))
            count = level;
    }
    return count;
}

static struct estimate as_far_as_known(const struct selection *selection, struct estimate estimate)
{
    if (selection->profile->lacks_sample_count)
        estimate.low = estimate.high = NAN;
    return estimate;
}

struct estimate selection_share(const struct selection *selection, uint64_t seen, uint64_t of)
{
    return as_far_as_known(selection, estimate_of(seen, of, selection->clumps));
}

struct estimate selection_share_of_whole(const struct selection *selection, uint64_t seen,
                                         uint64_t of)
{
    uint64_t n = selection->n, whole_n = selection->whole_n;
    uint64_t in_whole = n ? (of * whole_n + n / 2) / n : whole_n;
    return as_far_as_known(selection, estimate_of(seen, in_whole, selection->whole_clumps));
}

struct histogram selection_call_times(const struct selection *selection)
{
    struct histogram times = {0};
    struct map calls = {0};
    if (selection->n == selection->whole_n)
        histogram_merge(&times, &selection->profile->scope.call_times);
    for (size_t i = 0; selection->n != selection->whole_n && i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        size_t known = calls.count;
        if (sample->call_seconds >= 0 && !sample->call_is_partial &&
            map_add(&calls, &sample->call, sizeof sample->call) == known)
            histogram_add(&times, sample->call_seconds);
    }
    map_deinit(&calls);
    return times;
}

double selection_seconds(const struct selection *selection, uint64_t samples)
{
    double whole = selection->profile->scope.seconds;
    return whole < 0 || !selection->whole_n ? whole : whole * samples / selection->whole_n;
}

double sample_turn(const struct profile *profile, const struct sample *sample, double end,
                   unsigned *ticks_before_end)
{
    struct random random = random_keyed(profile->seed, sample->id);
    double first = 1;
    for (unsigned tick = 0; tick < sample->weight; tick++) {
        double turn = random_uniform(&random);
        first = fmin(first, turn);
        if (ticks_before_end)
            *ticks_before_end += turn < end;
    }
    return first;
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
        draws[i] = (struct drawn){sample_turn(selection->profile, sample, 0, NULL), sample};
    }
    array_sort(draws, selection->count, sizeof *draws, earliest_first);
    const struct sample **order = xcalloc(selection->count, sizeof *order);
    for (size_t i = 0; i < selection->count; i++)
        order[i] = draws[i].sample;
    return order;
}

bool is_own_line(const struct selection *selection, const struct place *place)
{
    return place->file && selection->mine[place->number];
}
