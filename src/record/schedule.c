#include "record/schedule.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/random.h"

enum {
    LEAST_PAUSES_PER_INTERVAL = 3, /* so there are 3 to 6 */
    PAUSES_TO_JUDGE = 9,
    LOOKS_TO_JUDGE = 32,
    MOST_LATE_LOOKS = 8,
    MOST_UNDECIDED_TICKS = 400000,
    MOST_DOUBLINGS = 40,
};

void schedule_init(struct schedule *schedule, struct schedule_options options)
{
    *schedule = (struct schedule){.options = options};
}

void schedule_deinit(struct schedule *schedule)
{
    free(schedule->lanes);
    free(schedule->ticks);
    *schedule = (struct schedule){0};
}

/* Every cell's choice is a function of the seed: at level 0 where its tick lies, and above that
 * which of its halves has the tick. So the ticks at a wider interval are some of those at a
 * narrower one, past and future alike, and a doubling needs no pairing up. */
static double choice(const struct schedule *schedule, size_t lane, unsigned level, uint64_t cell)
{
    struct random of_lane = random_keyed(schedule->options.seed, (uint64_t)lane << 8 | level);
    struct random of_cell = random_keyed(of_lane.state, cell);
    return random_uniform(&of_cell);
}

static bool survives(const struct schedule *schedule, const struct tick *tick, unsigned level)
{
    bool is_second_half = tick->cell >> (level - 1) & 1;
    return (choice(schedule, tick->lane, level, tick->cell >> level) >= 0.5) == is_second_half;
}

static unsigned pausing_level(const struct schedule *schedule)
{
    return schedule->options.fixed_interval ? 0 : schedule->doublings;
}

/* Finds the lane's first tick in the given cell of the first interval, or after it. */
static void seek(struct schedule *schedule, size_t index, uint64_t first_cell)
{
    struct lane *lane = &schedule->lanes[index];
    unsigned top = pausing_level(schedule);
    for (uint64_t wide_cell = first_cell >> top;; wide_cell++) {
        lane->cell = wide_cell;
        for (unsigned level = top; level > 0; level--)
            lane->cell = 2 * lane->cell + (choice(schedule, index, level, lane->cell) >= 0.5);
        if (lane->cell >= first_cell)
            break;
    }
    lane->tick =
        (lane->cell + choice(schedule, index, 0, lane->cell)) * schedule->options.first_interval;
}

double schedule_interval(const struct schedule *schedule)
{
    return ldexp(schedule->options.first_interval, (int)schedule->doublings);
}

static double pausing_interval(const struct schedule *schedule)
{
    return ldexp(schedule->options.first_interval, (int)pausing_level(schedule));
}

static void keep_ticks(struct schedule *schedule, const bool *keep)
{
    size_t kept = 0;
    for (size_t i = 0; i < schedule->tick_count; i++) {
        struct tick tick = schedule->ticks[i];
        if (tick.owner->verdict != REJECTED && (!keep || keep[i])) {
            schedule->ticks[kept++] = tick;
        } else {
            tick.owner->weight--;
            schedule->counts[tick.owner->verdict]--;
        }
    }
    schedule->tick_count = kept;
}

/* Unless fewer than `least` accepted ticks would be left. */
static bool double_interval(struct schedule *schedule, size_t least)
{
    AUTO_FREE bool *keep = xcalloc(schedule->tick_count, sizeof *keep);
    size_t accepted = 0;
    for (size_t i = 0; i < schedule->tick_count; i++) {
        keep[i] = survives(schedule, &schedule->ticks[i], schedule->doublings + 1);
        accepted += keep[i] && schedule->ticks[i].owner->verdict == ACCEPTED;
    }
    if (accepted < least || schedule->doublings == MOST_DOUBLINGS)
        return false;
    keep_ticks(schedule, keep);
    schedule->doublings++;
    schedule->looks = schedule->late_looks = 0;
    for (size_t i = 0; i < schedule->lane_count; i++)
        seek(schedule, i, schedule->lanes[i].cell);
    return true;
}

/* A try reads every tick, and one that failed would fail again until more are accepted. */
static void thin_if_full(struct schedule *schedule, const struct tick_owner *changed)
{
    size_t wanted = schedule->options.wanted;
    if (!wanted || !changed->weight)
        return;
    while (changed->verdict == ACCEPTED && schedule->counts[ACCEPTED] >= 2 * wanted &&
           double_interval(schedule, wanted))
        ;
    if (schedule->counts[UNDECIDED] >= 2 * wanted + MOST_UNDECIDED_TICKS)
        double_interval(schedule, 0);
}

bool schedule_slow_down(struct schedule *schedule)
{
    return !schedule->options.fixed_interval && double_interval(schedule, 0);
}

size_t schedule_enter(struct schedule *schedule, double now)
{
    size_t index = 0;
    while (index < schedule->lane_count && schedule->lanes[index].busy)
        index++;
    if (index == schedule->lane_count) {
        APPEND(schedule->lanes, schedule->lane_count);
        seek(schedule, index, 0);
    }
    struct lane *lane = &schedule->lanes[index];
    lane->busy = true;
    lane->origin = now - lane->clock;
    return index;
}

double schedule_next_tick(const struct schedule *schedule, size_t lane)
{
    return schedule->lanes[lane].origin + schedule->lanes[lane].tick;
}

static bool skip_ticks(struct schedule *schedule, size_t lane, double until)
{
    bool any = schedule_next_tick(schedule, lane) <= until;
    while (schedule_next_tick(schedule, lane) <= until) {
        schedule->missed_seconds += pausing_interval(schedule);
        seek(schedule, lane, schedule->lanes[lane].cell + 1);
    }
    return any;
}

void schedule_leave(struct schedule *schedule, size_t lane, double now)
{
    struct lane *left = &schedule->lanes[lane];
    skip_ticks(schedule, lane, now);
    left->busy = false;
    left->clock = fmax(left->clock, now - left->origin);
}

static bool is_held(const struct schedule *schedule, const struct tick *tick)
{
    for (unsigned level = pausing_level(schedule) + 1; level <= schedule->doublings; level++)
        if (!survives(schedule, tick, level))
            return false;
    return true;
}

void schedule_grant(struct schedule *schedule, size_t lane, double until, struct tick_owner *owner)
{
    while (schedule_next_tick(schedule, lane) <= until) {
        struct tick tick = {owner, schedule->lanes[lane].cell, (uint32_t)lane};
        seek(schedule, lane, tick.cell + 1);
        if (!owner || owner->verdict == REJECTED) {
            schedule->rejected_seconds += pausing_interval(schedule);
        } else if (is_held(schedule, &tick)) {
            *APPEND(schedule->ticks, schedule->tick_count) = tick;
            owner->weight++;
            schedule->counts[owner->verdict]++;
            thin_if_full(schedule, owner);
        }
    }
}

/* One long stall must not widen the interval. So late looks are counted, not missed ticks, and
 * those that it makes late in other lanes are not counted again. */
void schedule_look(struct schedule *schedule, size_t lane, double planned, double now,
                   struct tick_owner *owner)
{
    schedule_grant(schedule, lane, planned, owner);
    bool is_late = skip_ticks(schedule, lane, now);
    schedule->late_looks += is_late && (!schedule->was_late || schedule->lanes[lane].was_late);
    schedule->was_late = schedule->lanes[lane].was_late = is_late;
    if (++schedule->looks < LOOKS_TO_JUDGE)
        return;
    if (schedule->late_looks > MOST_LATE_LOOKS)
        schedule_slow_down(schedule);
    schedule->looks = schedule->late_looks = 0;
}

void schedule_delay(struct schedule *schedule, size_t lane, double seconds)
{
    schedule->lanes[lane].origin += seconds;
}

double schedule_pause(struct schedule *schedule, size_t lane, double stopped, double resumed,
                      enum pause_outcome outcome, struct tick_owner *owner)
{
    static const double share[] = {
        [PAUSE_DELAYED_THREAD] = 1, [PAUSE_OUTLASTED_WAIT] = 0.5, [PAUSE_WITHIN_WAIT] = 0};
    double delay = (resumed - stopped) * share[outcome];
    schedule_grant(schedule, lane, resumed - delay, owner);
    schedule_delay(schedule, lane, delay);
    recent_times_add(&schedule->pauses, resumed - stopped);
    /* Idle threads are all paused at the start, and each pause is long from waiting its turn. */
    if (outcome != PAUSE_WITHIN_WAIT)
        recent_times_add(&schedule->felt_pauses, resumed - stopped);
    if (schedule->felt_pauses.added >= PAUSES_TO_JUDGE &&
        schedule_interval(schedule) <
            LEAST_PAUSES_PER_INTERVAL * recent_times_quantile(&schedule->felt_pauses, 0.25))
        schedule_slow_down(schedule);
    return delay;
}

void schedule_judge(struct schedule *schedule, struct tick_owner *owner, enum verdict verdict)
{
    if (owner->verdict == REJECTED || owner->verdict == verdict)
        return;
    schedule->counts[owner->verdict] -= owner->weight;
    schedule->counts[verdict] += owner->weight;
    owner->verdict = verdict;
    if (verdict == REJECTED)
        schedule->rejected_seconds += owner->weight * schedule_interval(schedule);
    thin_if_full(schedule, owner);
}

void schedule_collect(struct schedule *schedule)
{
    keep_ticks(schedule, NULL);
}

void schedule_trim(struct schedule *schedule)
{
    AUTO_FREE bool *accepted = xcalloc(schedule->tick_count, sizeof *accepted);
    for (size_t i = 0; i < schedule->tick_count; i++)
        accepted[i] = schedule->ticks[i].owner->verdict == ACCEPTED;
    keep_ticks(schedule, accepted);
    if (!schedule->options.wanted)
        return;
    struct random random = {schedule->options.seed};
    AUTO_FREE bool *chosen =
        random_spread_choice(&random, schedule->tick_count, schedule->options.wanted);
    keep_ticks(schedule, chosen);
}

double schedule_clock(const struct schedule *schedule)
{
    double seconds = 0;
    for (size_t i = 0; i < schedule->lane_count; i++)
        seconds += schedule->lanes[i].clock;
    return seconds;
}

double schedule_accepted_seconds(const struct schedule *schedule)
{
    double clock = schedule_clock(schedule), looked_at = clock - schedule->missed_seconds;
    /* The clock is exact, but a small difference of large times is better counted in ticks. */
    if (schedule->rejected_seconds <= clock / 10)
        return clock - schedule->rejected_seconds;
    double counted = schedule->counts[ACCEPTED] * schedule_interval(schedule);
    return looked_at > counted ? counted * clock / looked_at : counted;
}
