#include "record/schedule.h"

#include <math.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

enum {
    LOOKS_TO_JUDGE = 32,
    MOST_LATE_LOOKS = 8,
    FEW_LATE_LOOKS = 2,
    ROUNDS_TO_NARROW = 3,
    MOST_UNDECIDED_TICKS = 400000,
};
static const double rounding = 1e-9, narrowest_for_scale = 500e-6;

void schedule_init(struct schedule *schedule, struct schedule_options options)
{
    *schedule = (struct schedule){
        .options = options, .widest_interval = INFINITY, .random = {options.seed}};
}

void schedule_deinit(struct schedule *schedule)
{
    free(schedule->lanes);
    free(schedule->ticks);
    *schedule = (struct schedule){0};
}

static double next_width(const struct schedule *schedule, const struct lane *lane)
{
    const struct schedule_options *options = &schedule->options;
    double enough = fmin(schedule->interval / lane->pace.scale, schedule->widest_interval);
    /* Little time is followed where it stands for much. */
    double narrowest = fmax(options->first_interval / lane->pace.scale,
                            fmin(options->first_interval, narrowest_for_scale));
    return options->fixed_interval
               ? options->first_interval
               : fmax(fmax(narrowest, enough),
                      fmax(lane->pace.least_interval, schedule->interval_for_lateness));
}

static void begin_cell(struct schedule *schedule, struct lane *lane)
{
    double width = next_width(schedule, lane);
    lane->cell_start = lane->cell_end;
    lane->cell_end += width;
    lane->tick = lane->cell_start + width * random_uniform(&lane->random);
}

/* Returns the time that its tick stands for. */
static double end_cell(struct schedule *schedule, struct lane *lane)
{
    double width = lane->cell_end - lane->cell_start;
    begin_cell(schedule, lane);
    return width * lane->pace.scale;
}

/* What is left of a wide cell would leave the first calls unwatched. */
void schedule_bound_cells(struct schedule *schedule, double narrowest, double widest)
{
    if (!schedule->options.fixed_interval)
        schedule->options.first_interval = narrowest;
    schedule->widest_interval = widest;
    schedule->cells = (struct cell_widths){0};
    for (struct lane *lane = schedule->lanes; lane < schedule->lanes + schedule->lane_count;
         lane++) {
        if (!lane->busy) {
            lane->cell_end = lane->clock;
            begin_cell(schedule, lane);
        }
    }
}

static void count_tick(struct schedule *schedule, const struct tick *tick, int sign)
{
    tick->owner->weight += sign;
    tick->owner->seconds += sign * tick->seconds;
    schedule->counts[tick->owner->verdict] += sign;
    schedule->seconds[tick->owner->verdict] += sign * tick->seconds;
}

static void set_seconds(struct schedule *schedule, struct tick *tick, double seconds)
{
    count_tick(schedule, tick, -1);
    tick->seconds = seconds;
    count_tick(schedule, tick, 1);
}

void schedule_collect(struct schedule *schedule)
{
    size_t kept = 0;
    double rejected = schedule->seconds[REJECTED];
    for (size_t i = 0; i < schedule->tick_count; i++) {
        struct tick tick = schedule->ticks[i];
        if (tick.owner->verdict != REJECTED && tick.seconds > 0)
            schedule->ticks[kept++] = tick;
        else
            count_tick(schedule, &tick, -1);
    }
    schedule->tick_count = kept;
    schedule->seconds[REJECTED] = rejected;
}

static int by_lane(const void *a, const void *b)
{
    const struct tick *x = a, *y = b;
    return x->lane != y->lane ? COMPARE(x->lane, y->lane) : COMPARE(x->turn, y->turn);
}

static void sort_by_lane(struct schedule *schedule)
{
    for (size_t i = 0; i < schedule->tick_count; i++)
        schedule->ticks[i].turn = (uint32_t)i;
    array_sort(schedule->ticks, schedule->tick_count, sizeof *schedule->ticks, by_lane);
}

/* What a tick has beyond whole units. */
static double excess(const struct tick *tick, double unit)
{
    double rest = tick->seconds - unit * floor(tick->seconds / unit + rounding);
    return rest > unit * rounding ? rest : 0;
}

/* Deville and Tillé's pivotal method: two neighbours draw lots for their excesses, so that one is
 * left with a whole number of units, and neither gains or loses on average. Returns the other. */
static struct tick *draw_lots(struct schedule *schedule, struct tick *a, struct tick *b,
                              double unit)
{
    double of_a = excess(a, unit), of_b = excess(b, unit), sum = of_a + of_b;
    double most = fmin(sum, unit), least = sum - most;
    bool a_wins = random_uniform(&schedule->random) * (most - least) < of_a - least;
    struct tick *winner = a_wins ? a : b, *loser = a_wins ? b : a;
    double left = loser->seconds - excess(loser, unit) + least;
    set_seconds(schedule, winner, winner->seconds - excess(winner, unit) + most);
    set_seconds(schedule, loser, left > unit * rounding ? left : 0);
    return excess(a, unit) ? a : excess(b, unit) ? b : NULL;
}

/* Leaves the ticks of this verdict with whole units, except those of `limit` or more, and the one
 * that it returns. */
static struct tick *round_ticks(struct schedule *schedule, enum verdict verdict, double unit,
                                double limit)
{
    struct tick *open = NULL;
    for (struct tick *tick = schedule->ticks; tick < schedule->ticks + schedule->tick_count; tick++)
        if (tick->owner->verdict == verdict && tick->seconds < limit && excess(tick, unit))
            open = open ? draw_lots(schedule, open, tick, unit) : tick;
    return open;
}

static void thin(struct schedule *schedule, double interval)
{
    schedule->interval = interval;
    schedule->thinnings++;
    sort_by_lane(schedule);
    round_ticks(schedule, ACCEPTED, interval, interval);
    round_ticks(schedule, UNDECIDED, interval, interval);
    schedule_collect(schedule);
}

static void thin_if_full(struct schedule *schedule)
{
    size_t wanted = schedule->options.wanted, undecided = schedule->counts[UNDECIDED];
    if (!wanted)
        return;
    if (schedule->counts[ACCEPTED] >= 2 * wanted + 2)
        thin(schedule, fmax(schedule->interval, schedule->seconds[ACCEPTED] / wanted));
    else if (undecided >= 2 * wanted + MOST_UNDECIDED_TICKS)
        thin(schedule, fmax(schedule->interval, 2 * schedule->seconds[UNDECIDED] / undecided));
}

size_t schedule_enter(struct schedule *schedule, struct pace pace, double now)
{
    size_t index = 0;
    while (index < schedule->lane_count && schedule->lanes[index].busy)
        index++;
    if (index == schedule->lane_count) {
        *APPEND(schedule->lanes, schedule->lane_count) =
            (struct lane){.pace = pace, .random = random_keyed(schedule->options.seed, index)};
        begin_cell(schedule, &schedule->lanes[index]);
    }
    struct lane *lane = &schedule->lanes[index];
    lane->busy = true;
    lane->pace = pace;
    lane->origin = now - lane->clock;
    return index;
}

void schedule_set_least_interval(struct schedule *schedule, size_t lane, double seconds)
{
    schedule->lanes[lane].pace.least_interval = seconds;
}

double schedule_next_tick(const struct schedule *schedule, size_t lane)
{
    return schedule->lanes[lane].origin + schedule->lanes[lane].tick;
}

bool schedule_skip(struct schedule *schedule, size_t lane, double until)
{
    bool any = schedule_next_tick(schedule, lane) <= until;
    while (schedule_next_tick(schedule, lane) <= until)
        schedule->missed_seconds += end_cell(schedule, &schedule->lanes[lane]);
    return any;
}

void schedule_leave(struct schedule *schedule, size_t lane, double now)
{
    struct lane *left = &schedule->lanes[lane];
    double seconds = fmax(0, now - left->origin - left->clock);
    schedule_skip(schedule, lane, now);
    left->busy = false;
    left->clock += seconds;
    schedule->scaled_clock += seconds * left->pace.scale;
}

void schedule_grant(struct schedule *schedule, size_t lane, double until, struct tick_owner *owner)
{
    while (schedule_next_tick(schedule, lane) <= until) {
        struct tick tick = {owner, end_cell(schedule, &schedule->lanes[lane]), (uint32_t)lane};
        if (!owner || owner->verdict == REJECTED) {
            schedule->seconds[REJECTED] += tick.seconds;
            continue;
        }
        *APPEND(schedule->ticks, schedule->tick_count) = tick;
        owner->granted += tick.seconds;
        count_tick(schedule, &tick, 1);
        thin_if_full(schedule);
    }
}

static void judge_lateness(struct schedule *schedule, const struct lane *lane)
{
    schedule->punctual_rounds =
        schedule->late_looks <= FEW_LATE_LOOKS ? schedule->punctual_rounds + 1 : 0;
    if (schedule->late_looks > MOST_LATE_LOOKS)
        schedule->interval_for_lateness = 2 * next_width(schedule, lane);
    else if (schedule->punctual_rounds >= ROUNDS_TO_NARROW)
        schedule->interval_for_lateness /= 2;
    schedule->looks = schedule->late_looks = 0;
}

/* One long stall must not widen the cells. So late looks are counted, not missed ticks, and those
 * that it makes late in other lanes are not counted again. */
void schedule_look(struct schedule *schedule, size_t lane, double planned, double now,
                   struct tick_owner *owner)
{
    schedule->cells.count++;
    schedule->cells.total += schedule->lanes[lane].cell_end - schedule->lanes[lane].cell_start;
    schedule_grant(schedule, lane, planned, owner);
    bool is_late = schedule_skip(schedule, lane, now);
    schedule->late_looks += is_late && (!schedule->was_late || schedule->lanes[lane].was_late);
    schedule->was_late = schedule->lanes[lane].was_late = is_late;
    if (++schedule->looks == LOOKS_TO_JUDGE)
        judge_lateness(schedule, &schedule->lanes[lane]);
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
    return delay;
}

void schedule_judge(struct schedule *schedule, struct tick_owner *owner, enum verdict verdict)
{
    if (owner->verdict == REJECTED || owner->verdict == verdict)
        return;
    schedule->counts[owner->verdict] -= owner->weight;
    schedule->counts[verdict] += owner->weight;
    schedule->seconds[owner->verdict] -= owner->seconds;
    schedule->seconds[verdict] += owner->seconds;
    owner->verdict = verdict;
    if (owner->weight)
        thin_if_full(schedule);
}

void schedule_miss(struct schedule *schedule, struct tick_owner *owner)
{
    schedule_judge(schedule, owner, REJECTED);
    schedule->seconds[REJECTED] -= owner->seconds;
    schedule->missed_seconds += owner->seconds;
}

size_t schedule_samples(const struct schedule *schedule)
{
    size_t count = schedule->counts[ACCEPTED];
    if (schedule->options.unit)
        return (size_t)(schedule->seconds[ACCEPTED] / schedule->options.unit + 0.5);
    /* A few ticks that stand for much can have thinned the others out. */
    return count && schedule->thinnings &&
                   schedule->seconds[ACCEPTED] >=
                       schedule->options.wanted * schedule->interval * (1 - rounding)
               ? MAX(count, schedule->options.wanted)
               : count;
}

void schedule_trim(struct schedule *schedule)
{
    size_t count = schedule_samples(schedule), wanted = schedule->options.wanted;
    count = wanted ? MIN(count, wanted) : count;
    double unit = count ? schedule->seconds[ACCEPTED] / count : 1;
    for (struct tick *tick = schedule->ticks; tick < schedule->ticks + schedule->tick_count; tick++)
        if (!count || tick->owner->verdict != ACCEPTED)
            set_seconds(schedule, tick, 0);
    schedule_collect(schedule);
    sort_by_lane(schedule);
    round_ticks(schedule, ACCEPTED, unit, INFINITY);
    for (size_t i = 0; i < schedule->tick_count; i++)
        schedule->ticks[i].owner->weight = 0;
    for (size_t i = 0; i < schedule->tick_count; i++) {
        struct tick_owner *owner = schedule->ticks[i].owner;
        unsigned samples = (unsigned)lround(schedule->ticks[i].seconds / unit);
        if (samples)
            owner->clump =
                (owner->clump * owner->weight + pow(samples, 2)) / (owner->weight + samples);
        owner->weight += samples;
    }
    schedule->tick_count = 0;
    schedule->counts[ACCEPTED] = count;
    schedule->interval = unit;
}

double schedule_clock(const struct schedule *schedule)
{
    return schedule->scaled_clock;
}

double schedule_accepted_seconds(const struct schedule *schedule)
{
    double clock = schedule_clock(schedule), looked_at = clock - schedule->missed_seconds;
    double rejected = schedule->seconds[REJECTED], counted = fmax(0, schedule->seconds[ACCEPTED]);
    /* The clock is exact, but a small difference of large times is better counted in ticks. */
    if (rejected <= clock / 10)
        return clock - rejected;
    return looked_at > counted ? counted * clock / looked_at : counted;
}
