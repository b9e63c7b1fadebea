#include "record/method.h"

#include <math.h>

static const double shortest_interval = 200e-6, share_of_gaps = 0.99;

enum following first_following(const struct record_options *options,
                               const struct engine_abilities *can)
{
    if (!options->capture.function_count || !can->sets_sites)
        return FOLLOWS_NONE;
    if (options->scope != CHOOSE_FILTER)
        return FOLLOWS_ALL;
    return options->slower_than ? FOLLOWS_SAMPLED : FOLLOWS_NONE;
}

enum following cheaper_following(const struct record_options *options,
                                 const struct engine_abilities *can, enum following present)
{
    bool needs_calls = option_that_needs_calls(options) != NULL;
    if (present != FOLLOWS_ALL)
        return present == FOLLOWS_SAMPLED && options->scope == CHOOSE_AUTO ? FOLLOWS_SOME : present;
    if (!needs_calls && can->has_slow_pauses)
        return FOLLOWS_NONE;
    bool needs_entries =
        options->condition || (options->label && !reads_labels_within_calls(options));
    return needs_entries || !can->shows_in_proc ? FOLLOWS_SOME : FOLLOWS_SAMPLED;
}

bool reads_labels_within_calls(const struct record_options *options)
{
    return options->label && label_can_wait(options) && !options->capture.is_region;
}

/* The aim lies below a quarter of the threshold, so that the mean does too if the budget has to
 * widen a few cells. */
void method_adopt(struct scope *scope, enum following following, struct schedule *schedule)
{
    scope->following = following;
    scope->has_every_call = following == FOLLOWS_ALL;
    scope->method = !scope->function                                        ? SCOPE_NONE
                    : following == FOLLOWS_ALL || following == FOLLOWS_SOME ? SCOPE_BREAKPOINT
                                                                            : SCOPE_FILTER;
    if (following == FOLLOWS_SOME && !isinf(schedule->widest_interval))
        schedule_bound_cells(schedule, FIRST_INTERVAL, INFINITY);
    if (following != FOLLOWS_SAMPLED)
        return;
    double threshold = scope->slower_than;
    double narrowest =
        threshold ? fmin(schedule->options.first_interval, fmax(shortest_interval, threshold / 5))
                  : FIRST_INTERVAL;
    schedule_bound_cells(schedule, narrowest,
                         threshold ? fmax(narrowest, threshold / 10) : 2 * FIRST_INTERVAL);
}

/* Within which nearly all moments lie. */
static double long_gap(const struct histogram *gaps)
{
    double seconds = 0;
    for (const struct histogram_bin *bin = gaps->bins; bin < gaps->bins + gaps->bin_count; bin++)
        if ((seconds += bin->total) >= share_of_gaps * gaps->total)
            return bin->total / bin->count;
    return 0;
}

/* A call is kept if it is seen for the threshold, or for that less half of a gap that it outlasts.
 */
void method_conclude(struct scope *scope, const struct schedule *schedule,
                     const struct call_facts *calls)
{
    double threshold = scope->slower_than, gap = long_gap(&calls->gaps);
    if (scope->following == FOLLOWS_SOME && calls->stood_for)
        scope->followed_share = calls->followed / calls->stood_for;
    if (scope->following == FOLLOWS_SAMPLED && threshold) {
        scope->surely_found = fmin(threshold + gap, fmax(2 * gap, threshold + gap / 2));
        scope->has_every_call =
            schedule->cells.total <= schedule->cells.count * threshold / 4 * 1.001 &&
            gap <= threshold && !calls->has_missed_some;
    }
    if (scope->method != SCOPE_BREAKPOINT && !scope->has_every_call)
        scope->seconds = schedule_accepted_seconds(schedule);
}
