#include "analysis/tail.h"

#include <math.h>
#include <string.h>

#include "analysis/timed_calls.h"

/* In medians. A tail is long if the calls beyond the first hold a share of the time, or if one is
 * beyond the second and long enough to be noticed. */
static const double far_out = 4, very_far_out = 20, share_of_a_tail = 0.1, noticeable = 0.01;
/* Of a function that is called too often for its usual time to be known. */
static const double slow_when_hot = 0.005;

static bool is_hot(const struct scope *scope)
{
    return scope->following == FOLLOWS_SAMPLED && !scope->slower_than;
}

bool tail_is_long(const struct profile *profile)
{
    const struct histogram *times = &profile->scope.call_times;
    if (is_hot(&profile->scope))
        return times->max >= noticeable;
    if (times->count < 5)
        return false;
    double median = histogram_quantile(times, 0.5);
    struct histogram tail = histogram_part(times, far_out * median, INFINITY);
    bool holds_much = tail.total >= share_of_a_tail * times->total;
    histogram_deinit(&tail);
    return times->max >= fmax(very_far_out * median, noticeable) ||
           (holds_much && times->max >= noticeable / 10);
}

static double mean_of(const struct histogram_bin *bin)
{
    return bin->total / bin->count;
}

/* Between two bins, so that the samples and the times agree on each call. 0 if there is none. */
static double border_of(const struct profile *profile)
{
    const struct histogram *times = &profile->scope.call_times;
    if (is_hot(&profile->scope))
        return times->max >= slow_when_hot ? slow_when_hot : 0;
    if (times->bin_count < 2)
        return 0;
    double least = tail_is_long(profile) ? far_out * histogram_quantile(times, 0.5)
                                         : histogram_quantile(times, 0.9);
    /* A few calls that noise has stretched must not dilute those that take the time. */
    double lighter = times->bins->total, beyond = 0;
    size_t first = 1;
    while (first + 1 < times->bin_count && mean_of(&times->bins[first]) < least)
        lighter += times->bins[first++].total;
    while (first + 1 < times->bin_count &&
           (beyond += times->bins[first].total) < (times->total - lighter) / 20)
        first++;
    return sqrt(mean_of(&times->bins[first - 1]) * mean_of(&times->bins[first]));
}

static bool is_slow(const struct sample *sample, const void *border)
{
    return sample->call_seconds >= *(const double *)border;
}

/* The times lack such calls. */
static bool is_partial(const struct sample *sample, const void *context)
{
    (void)context;
    return sample->call_is_partial;
}

static bool is_among(const struct sample *sample, const void *chosen)
{
    return ((const bool *)chosen)[sample->id - 1];
}

static void select_side(struct selection *side, const struct selection *selection, bool slow,
                        double border)
{
    const struct profile *profile = selection->profile;
    AUTO_FREE bool *chosen = xcalloc(profile->sample_count, sizeof *chosen);
    for (size_t i = 0; i < selection->count; i++)
        chosen[selection->samples[i]->id - 1] = true;
    selection_init(side, profile);
    side->mine = memcpy(xcalloc(profile->place_count + 1, sizeof *side->mine), selection->mine,
                        profile->place_count * sizeof *side->mine);
    selection_narrow(side, false, is_partial, NULL);
    selection_narrow(side, slow, is_slow, &border);
    selection_make_whole(side);
    selection_narrow(side, true, is_among, chosen);
}

bool tail_init(struct tail *tail, const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    double border = border_of(selection->profile);
    *tail = (struct tail){.times = {histogram_part(&scope->call_times, 0, border),
                                    histogram_part(&scope->call_times, border, INFINITY)}};
    if (!border || !tail->times[AFTER].count || !(is_hot(scope) || tail->times[BEFORE].count))
        return false;
    tail->shortest = mean_of(tail->times[AFTER].bins);
    select_side(&tail->sides[BEFORE], selection, false, border);
    select_side(&tail->sides[AFTER], selection, true, border);
    diff_init_within(&tail->diff, tail->sides, is_hot(scope) ? NULL : tail->times);
    return true;
}

void tail_deinit(struct tail *tail)
{
    diff_deinit(&tail->diff);
    for (enum side side = BEFORE; side <= AFTER; side++) {
        selection_deinit(&tail->sides[side]);
        histogram_deinit(&tail->times[side]);
    }
}

const struct change *tail_main_line(const struct tail *tail)
{
    const struct diff *diff = &tail->diff;
    const struct change *innermost = NULL;
    double extra = diff->per ? diff->whole.cost[AFTER] - diff->whole.cost[BEFORE] : 1;
    for (size_t i = 0; i < diff->lines.count; i++) {
        const struct change *line = &diff->lines.items[i];
        if (line->significant && line->in_scope && line->is_mine &&
            line->cost[AFTER] - line->cost[BEFORE] > extra / 2 &&
            (!innermost || change_row(line)->depth > change_row(innermost)->depth))
            innermost = line;
    }
    return innermost;
}
