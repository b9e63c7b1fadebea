#include "analysis/diff.h"

#include <math.h>
#include <stdlib.h>

#include "analysis/drift.h"
#include "analysis/merge.h"
#include "analysis/pairing.h"
#include "base/text.h"

static const double false_alarms = 0.05, z_of_range = 1.645, unbounded = 1e3;
/* What stops may add to a call's time, or take off it, unseen. It is the same on both sides. */
static const double call_time_error = 0.6e-3, least_seconds = 1e-6;
/* Of a time in scope that is scaled up from some of the calls, or lacks some. */
static const double error_of_a_part = 0.25;

/* All that is in scope, for each call or run. */
struct total {
    double cost, relative_variance;
    uint64_t n;
    struct drift drift; /* which is a part of that variance */
    struct clumps clumps;
};

/* A variance, and how far it rests on few runs. */
struct noise {
    double variance, doubt;
};

static void add_noise(struct noise *noise, const struct total *total, double scale, double own)
{
    noise->variance += scale * scale * total->relative_variance + own;
    noise->doubt += pow(scale * scale * total->drift.variance, 2) / total->drift.freedom;
}

/* By Welch and Satterthwaite. */
static double freedom_of(struct noise noise)
{
    static const double plenty = 1e6;
    return noise.doubt ? fmin(noise.variance * noise.variance / noise.doubt, plenty) : plenty;
}

/* Wallace's approximation takes Student's t to the normal deviate that is as rare, and back. */
static double p_value(double difference, struct noise noise)
{
    if (noise.variance <= 0)
        return 1;
    double freedom = freedom_of(noise), t_squared = difference * difference / noise.variance;
    double z = (8 * freedom + 1) / (8 * freedom + 3) * sqrt(freedom * log1p(t_squared / freedom));
    return erfc(z / sqrt(2));
}

static double half_range(struct noise noise)
{
    double freedom = freedom_of(noise), z = z_of_range * (8 * freedom + 3) / (8 * freedom + 1);
    return sqrt(freedom * expm1(z * z / freedom) * noise.variance);
}

const struct row *change_row(const struct change *change)
{
    return change->rows[change->rows[AFTER] ? AFTER : BEFORE];
}

static double variance_between_calls(const struct histogram *times)
{
    double squares = 0;
    for (size_t i = 0; i < times->bin_count; i++)
        squares += times->bins[i].total * times->bins[i].total / times->bins[i].count;
    if (times->count < 2 || times->total <= 0)
        return 0;
    return fmax(0, squares * times->count / (times->total * times->total) - 1) / (times->count - 1);
}

static bool has_part_of_the_time(const struct scope *scope)
{
    return scope->following == FOLLOWS_SOME || (scope->slower_than && !scope->has_every_call);
}

static struct total bare_total(const struct selection *selection)
{
    return (struct total){1, 0, selection->whole_n, {0, INFINITY}, selection->whole_clumps};
}

static struct total total_of(const struct diff *diff, enum side side)
{
    const struct profile *profile = diff->sides[side]->profile;
    struct total total = bare_total(diff->sides[side]);
    if (!diff->per)
        return total;
    total.cost = (profile->scope.seconds + profile->scope.dropped_seconds) / diff->units[side];
    total.drift = drift_of(profile, same_string(diff->per, "call"));
    total.relative_variance = total.drift.variance;
    /* Without every call, the seconds are themselves a count of samples. */
    if (profile->scope.function && !profile->scope.has_every_call)
        total.relative_variance +=
            (1 + total.clumps.share * (total.clumps.size - 1)) / (total.n + 1);
    else
        total.relative_variance += variance_between_calls(&profile->scope.call_times);
    if (has_part_of_the_time(&profile->scope))
        total.relative_variance += error_of_a_part * error_of_a_part;
    return total;
}

/* By the Rule of Succession, so that a thing seen never or always is not taken as certain. */
static double expected_cost(struct total total, uint64_t seen, struct noise *noise)
{
    double share = (seen + 1.0) / (total.n + 2.0), cost = share * total.cost;
    double n = total.n * effective_part(total.clumps, seen, total.n);
    add_noise(noise, &total, cost, total.cost * total.cost * share * (1 - share) / (n + 3));
    return cost;
}

static void weigh(struct change *change, const struct total totals[2])
{
    struct noise noise = {0};
    double expected[2];
    for (enum side side = BEFORE; side <= AFTER; side++) {
        uint64_t n = totals[side].n;
        change->cost[side] = n ? totals[side].cost * change->seen[side] / n : 0;
        expected[side] = expected_cost(totals[side], change->seen[side], &noise);
    }
    /* The rule's own lean, where one side has few samples, is no evidence. */
    double difference = expected[AFTER] - expected[BEFORE],
           observed = change->cost[AFTER] - change->cost[BEFORE];
    change->p_value =
        difference * observed > 0 ? p_value(fmin(fabs(difference), fabs(observed)), noise) : 1;
}

static void add_change(struct changes *changes, const struct diff *diff,
                       const struct total totals[2], struct change change)
{
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const struct row *row = change.rows[side];
        change.seen[side] = row ? row->seen : 0;
        change.in_scope |= row && (row->in_scope || !row->place);
        change.is_mine |= row && row->place && diff->sides[side]->mine[row->place->number];
    }
    weigh(&change, totals);
    *APPEND(changes->items, changes->count) = change;
}

static int largest_first(const void *a, const void *b)
{
    const struct change *x = a, *y = b;
    double sizes[] = {fabs(x->cost[AFTER] - x->cost[BEFORE]),
                      fabs(y->cost[AFTER] - y->cost[BEFORE])};
    const struct row *first = change_row(x), *second = change_row(y);
    return sizes[0] != sizes[1]            ? COMPARE(sizes[1], sizes[0])
           : first->depth != second->depth ? COMPARE(first->depth, second->depth)
                                           : COMPARE(first->number, second->number);
}

static void compare(struct changes *changes, const struct diff *diff, const struct total totals[2],
                    void (*fill)(struct tally *, const struct selection *), pairing_function *pair)
{
    struct tally *tallies = changes->tallies;
    fill(&tallies[BEFORE], diff->sides[BEFORE]);
    fill(&tallies[AFTER], diff->sides[AFTER]);
    AUTO_FREE size_t *partners = pair(tallies, diff->sides);
    AUTO_FREE bool *paired = xcalloc(tallies[AFTER].count, sizeof *paired);
    for (size_t i = 0; i < tallies[BEFORE].count; i++) {
        const struct row *later =
            partners[i] == UNPAIRED ? NULL : &tallies[AFTER].rows[partners[i]];
        add_change(changes, diff, totals, (struct change){{&tallies[BEFORE].rows[i], later}});
        if (later)
            paired[partners[i]] = true;
    }
    for (size_t i = 0; i < tallies[AFTER].count; i++)
        if (!paired[i])
            add_change(changes, diff, totals, (struct change){{NULL, &tallies[AFTER].rows[i]}});
    array_sort(changes->items, changes->count, sizeof *changes->items, largest_first);
}

/* Taking our pauses off a time is itself an estimate, so the range reaches to leaving them on. */
static double as_the_program_saw(const struct diff *diff, enum side side, double cost)
{
    const struct profile *profile = diff->sides[side]->profile;
    if (profile->scope.method != SCOPE_BREAKPOINT || profile->scope.seconds <= 0)
        return cost;
    double ours = profile->pauses.total + profile->scope.stop_seconds;
    return cost * (1 + ours / profile->scope.seconds);
}

static void measure_speedup(struct diff *diff, const struct total totals[2])
{
    struct noise noise = {0};
    double *cost = diff->whole.cost, at_least[2];
    for (enum side side = BEFORE; side <= AFTER; side++) {
        uint64_t seen = diff->whole.seen[side] = diff->sides[side]->n, n = totals[side].n;
        cost[side] = seen == n ? totals[side].cost : totals[side].cost * seen / n;
        /* A thing that no sample has may still cost about one. */
        at_least[side] = seen || !n ? cost[side] : totals[side].cost / (n + 2);
        add_noise(&noise, &totals[side], 1,
                  seen < n ? (1 / (seen + 1.0) - 1 / (n + 1.0)) /
                                 effective_part(totals[side].clumps, seen, n)
                           : 0);
    }
    diff->whole.p_value = 1;
    diff->speedup = diff->low = diff->high = -1;
    if (!diff->per || !(cost[BEFORE] || cost[AFTER]))
        return;
    double before = fmax(at_least[BEFORE], least_seconds),
           after = fmax(at_least[AFTER], least_seconds);
    double error = same_string(diff->per, "call") ? call_time_error : 0;
    double ratios[] = {(before + error) / (after + error),
                       fmax(before - error, least_seconds) / fmax(after - error, least_seconds),
                       as_the_program_saw(diff, BEFORE, before) /
                           as_the_program_saw(diff, AFTER, after)};
    double spread = exp(half_range(noise));
    diff->speedup = diff->low = diff->high = before / after;
    for (size_t i = 0; i < COUNT_OF(ratios); i++) {
        diff->low = fmin(diff->low, ratios[i] / spread);
        diff->high = fmax(diff->high, ratios[i] * spread);
    }
    diff->high *= cost[AFTER] ? 1 : unbounded;
    diff->low /= cost[BEFORE] ? 1 : unbounded;
    diff->whole.p_value = p_value(log(ratios[0]), noise);
}

static int surest_first(const void *a, const void *b)
{
    return COMPARE((*(struct change *const *)a)->p_value, (*(struct change *const *)b)->p_value);
}

/* Holm's correction, over everything that the comparison could call a change. */
static void mark_significant(struct diff *diff)
{
    struct changes *lists[] = {&diff->functions, &diff->lines, &diff->waits, &diff->blockers};
    AUTO_FREE struct change **all = NULL;
    size_t count = 0;
    *APPEND(all, count) = &diff->whole;
    for (size_t i = 0; i < COUNT_OF(lists); i++)
        for (size_t j = 0; j < lists[i]->count; j++)
            *APPEND(all, count) = &lists[i]->items[j];
    array_sort(all, count, sizeof *all, surest_first);
    for (size_t i = 0; i < count && all[i]->p_value <= false_alarms / (count - i); i++)
        all[i]->significant = true;
}

static bool was_cut_off(const struct profile *profile)
{
    for (size_t i = 0; i < profile->run_count; i++)
        if (profile->runs[i].exit_code < 0)
            return true;
    return false;
}

static void choose_unit(struct diff *diff)
{
    const struct profile *before = diff->sides[BEFORE]->profile,
                         *after = diff->sides[AFTER]->profile;
    bool by_call = before->scope.has_every_call && after->scope.has_every_call &&
                   before->scope.calls && after->scope.calls;
    if (before->scope.seconds < 0 || after->scope.seconds < 0)
        return;
    diff->per = by_call ? "call" : "run";
    for (enum side side = BEFORE; side <= AFTER; side++) {
        const struct profile *profile = diff->sides[side]->profile;
        diff->units[side] =
            by_call ? profile->scope.calls : profile->run_count + !profile->run_count;
    }
    if (!by_call && (was_cut_off(before) || was_cut_off(after)))
        *APPEND(diff->warnings, diff->warning_count) =
            xstrdup("this compares whole runs, but not all of them ran to their end. It holds only "
                    "if both did the same work; -f with --scope breakpoint compares calls.");
    if (has_part_of_the_time(&before->scope) || has_part_of_the_time(&after->scope))
        *APPEND(diff->warnings, diff->warning_count) =
            xstrdup("only some of the calls were followed, so this compares rough totals of whole "
                    "runs. --scope breakpoint follows every call.");
    else if (before->scope.function && before->scope.has_every_call != after->scope.has_every_call)
        *APPEND(diff->warnings, diff->warning_count) =
            xstrdup("only one profile counted calls, so this compares whole runs. Record both with "
                    "the same --scope for a closer answer.");
    AUTO_FREE char *first = describe_scope(&before->scope), *second = describe_scope(&after->scope);
    if (!same_string(first, second))
        *APPEND(diff->warnings, diff->warning_count) =
            xasprintf("the scopes differ: the first has %s, and the second has %s.", first, second);
}

static void compare_all(struct diff *diff, const struct total totals[2])
{
    compare(&diff->functions, diff, totals, tally_functions, pair_functions);
    compare(&diff->lines, diff, totals, tally_lines, pair_lines);
    compare(&diff->waits, diff, totals, tally_waits, pair_waits);
    compare(&diff->blockers, diff, totals, tally_blocker_lines, pair_lines);
}

void diff_init_within(struct diff *diff, const struct selection sides[2],
                      const struct histogram *times)
{
    *diff =
        (struct diff){{&sides[BEFORE], &sides[AFTER]}, times ? "call" : NULL, .whole.p_value = 1};
    struct total totals[] = {bare_total(&sides[BEFORE]), bare_total(&sides[AFTER])};
    for (enum side side = BEFORE; times && side <= AFTER; side++) {
        diff->units[side] = times[side].count;
        diff->whole.cost[side] = totals[side].cost = times[side].total / times[side].count;
        totals[side].relative_variance = variance_between_calls(&times[side]);
    }
    compare_all(diff, totals);
    mark_significant(diff);
}

void diff_init(struct diff *diff, const struct selection *before, const struct selection *after)
{
    *diff = (struct diff){{before, after}};
    choose_unit(diff);
    struct total totals[] = {total_of(diff, BEFORE), total_of(diff, AFTER)};
    compare_all(diff, totals);
    measure_speedup(diff, totals);
    if (before->profile->lacks_sample_count || after->profile->lacks_sample_count)
        *APPEND(diff->warnings, diff->warning_count) =
            xstrdup("without the number of samples, no change can be told from chance.");
    else
        mark_significant(diff);
    if (before->has_speedups)
        diff_predict(diff);
}

void diff_deinit(struct diff *diff)
{
    struct changes *lists[] = {&diff->functions, &diff->lines, &diff->waits, &diff->blockers};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        free(lists[i]->items);
        tally_deinit(&lists[i]->tallies[BEFORE]);
        tally_deinit(&lists[i]->tallies[AFTER]);
    }
    for (size_t i = 0; i < diff->warning_count; i++)
        free(diff->warnings[i]);
    free(diff->warnings);
}
