/* Drives the schedule through simulated programs whose true shares are known.
 *
 * Usage: simulate CASE PROFILES SAMPLES
 * Prints, as JSON, the true share of phase b, the mean estimate, how often the 90% range held the
 * truth, the fewest samples that a profile had, and the mean ratio of measured to true seconds. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "analysis/estimate.h"
#include "base/random.h"
#include "base/text.h"
#include "record/schedule.h"

static const double usual_pause = 1.4e-3;

enum activity {
    COMPUTES,
    SLEEPS,       /* its timer runs on during a pause */
    AWAITS_TIMER, /* until the next multiple of its length */
    SYNCS,        /* a stop waits for it to end */
};

struct phase {
    enum activity activity;
    double length;
};

static const struct program {
    const char *name;
    struct phase a, b;
    double outside, seconds;
    long b_every;       /* if set, every so-manyth call has only b, and the others only a */
    double slower_than; /* then the slow calls have both */
    bool b_replaces_a;  /* for the last 30% of the calls */
    bool driver_stalls, by_filter;
    double costly_interval; /* which the budget asks for from 50% to 90% of the time */
} programs[] = {
    {"sleep", {COMPUTES, 10e-3}, {SLEEPS, 10e-3}, 3e-3, 10},
    {"blips", {COMPUTES, 1e-3}, {SLEEPS, 1e-3}, 0, 10},
    {"socket", {COMPUTES, 3e-3}, {SLEEPS, 7e-3}, 3e-3, 12},
    {"fsync", {COMPUTES, 20e-3}, {SYNCS, 37e-3}, 3e-3, 10},
    {"periodic", {COMPUTES, 1e-3}, {AWAITS_TIMER, 10e-3}, 0, 10},
    {"hot", {COMPUTES, 20e-6}, {COMPUTES, 60e-6}, 20e-6, 12, .by_filter = true},
    {"once", {COMPUTES, 1e-3}, {SLEEPS, 1e-3}, 100e-3, 500},
    {"tail", {COMPUTES, 1e-3}, {SLEEPS, 40e-3}, 0.2e-3, 12, .b_every = 50},
    {"change-of-phase", {COMPUTES, 5e-3}, {COMPUTES, 5e-3}, 1e-3, 60, .b_replaces_a = true},
    {"rare-slow-calls", {COMPUTES, 16e-3}, {SLEEPS, 16e-3}, 1e-3, 400, 20, 25e-3},
    {"long-stalls", {COMPUTES, 10e-3}, {SYNCS, 2}, 1e-3, 20, .b_every = 300},
    {"driver-stalls", {COMPUTES, 10e-3}, {SLEEPS, 10e-3}, 3e-3, 12, .driver_stalls = true},
    {"costly-phase", {COMPUTES, 10e-3}, {COMPUTES, 10e-3}, 1e-3, 10, .costly_interval = 0.5},
    {"costly-change",
     {COMPUTES, 5e-3},
     {COMPUTES, 5e-3},
     1e-3,
     10,
     .b_replaces_a = true,
     .costly_interval = 0.3},
    {"hours", {COMPUTES, 0.3}, {SLEEPS, 0.1}, 0.1, 7200},
};

struct stack {
    struct tick_owner owner;
    bool in_b;
};

struct simulation {
    const struct program *program;
    struct schedule schedule;
    struct random random;
    struct stack **stacks;
    size_t stack_count, lane;
    double now, delays, stalled_until;
    double true_seconds[2], measured_seconds;
};

static double jittered(struct simulation *sim, double length)
{
    return length * (0.8 + 0.4 * random_uniform(&sim->random));
}

static struct pace pace_at(const struct simulation *sim)
{
    double part = sim->now / sim->program->seconds;
    return (struct pace){part > 0.5 && part < 0.9 ? sim->program->costly_interval : 0, 1};
}

static bool reach_next_tick(struct simulation *sim, double end)
{
    sim->now =
        fmax(sim->now, fmax(schedule_next_tick(&sim->schedule, sim->lane), sim->stalled_until));
    return sim->now < end;
}

static void spend(struct simulation *sim, struct phase phase, double length, bool in_b,
                  enum verdict verdict)
{
    struct schedule *schedule = &sim->schedule;
    double end = phase.activity == AWAITS_TIMER
                     ? (floor(sim->now / phase.length) + 1) * phase.length
                     : sim->now + length;
    for (struct stack *waiting = NULL; reach_next_tick(sim, end);) {
        if (waiting) {
            schedule_grant(schedule, sim->lane, sim->now, &waiting->owner);
            continue;
        }
        struct stack *stack = *APPEND(sim->stacks, sim->stack_count) = xcalloc(1, sizeof *stack);
        stack->in_b = in_b;
        schedule_look(schedule, sim->lane, schedule_next_tick(schedule, sim->lane), sim->now,
                      &stack->owner);
        double stopped = phase.activity == SYNCS ? end : sim->now;
        double resumed = stopped + jittered(sim, usual_pause);
        bool waits = phase.activity == SLEEPS || phase.activity == AWAITS_TIMER;
        enum pause_outcome outcome = !waits          ? PAUSE_DELAYED_THREAD
                                     : resumed < end ? PAUSE_WITHIN_WAIT
                                                     : PAUSE_OUTLASTED_WAIT;
        sim->delays +=
            schedule_pause(schedule, sim->lane, stopped, resumed, outcome, &stack->owner);
        schedule_judge(schedule, &stack->owner, verdict);
        schedule_set_least_interval(schedule, sim->lane, pace_at(sim).least_interval);
        end = waits ? fmax(end, resumed) : end + resumed - stopped;
        waiting = waits ? stack : NULL;
        sim->now = resumed;
        if (sim->program->driver_stalls && random_uniform(&sim->random) < 0.005)
            sim->stalled_until = resumed + 0.2;
    }
    sim->now = end;
}

static void make_call(struct simulation *sim, long call)
{
    const struct program *program = sim->program;
    bool is_late = call * (program->a.length + program->outside) > 0.7 * program->seconds;
    bool has_b =
        program->b_replaces_a ? is_late : !program->b_every || call % program->b_every == 0;
    bool has_a = !has_b || program->slower_than || !(program->b_every || program->b_replaces_a);
    double a = has_a ? jittered(sim, program->a.length) : 0,
           b = has_b ? jittered(sim, program->b.length) : 0;
    if (program->b.activity == AWAITS_TIMER)
        b = program->b.length - a;
    double began = sim->now;
    size_t first_stack = sim->stack_count;
    enum verdict verdict = program->slower_than ? UNDECIDED : ACCEPTED;
    sim->delays = 0;
    sim->lane = schedule_enter(&sim->schedule, pace_at(sim), sim->now);
    spend(sim, program->a, a, false, verdict);
    spend(sim, program->b, b, true, verdict);
    if (program->by_filter)
        spend(sim, program->a, program->outside, false, REJECTED);
    schedule_leave(&sim->schedule, sim->lane, sim->now);

    double measured = sim->now - began - sim->delays;
    for (size_t i = first_stack; program->slower_than && i < sim->stack_count; i++)
        schedule_judge(&sim->schedule, &sim->stacks[i]->owner,
                       measured > program->slower_than ? ACCEPTED : REJECTED);
    sim->measured_seconds += measured > program->slower_than ? measured : 0;
    if (a + b > program->slower_than) {
        sim->true_seconds[0] += a;
        sim->true_seconds[1] += b;
    }
    sim->now += program->by_filter ? 0 : program->outside;
}

struct totals {
    double truth, estimate, covered, seconds_ratio;
    uint64_t fewest;
};

static void simulate_profile(const struct program *program, uint64_t seed, size_t samples,
                             struct totals *totals)
{
    struct simulation sim = {.program = program, .random = {~seed}};
    schedule_init(&sim.schedule, (struct schedule_options){seed, samples, FIRST_INTERVAL, false});
    for (long call = 1; sim.now < program->seconds; call++)
        make_call(&sim, call);
    double seconds =
        program->by_filter ? schedule_accepted_seconds(&sim.schedule) : sim.measured_seconds;
    schedule_trim(&sim.schedule);
    uint64_t n = 0, in_b = 0;
    double clumped = 0, sizes = 0;
    for (size_t i = 0; i < sim.stack_count; i++) {
        n += sim.stacks[i]->owner.weight;
        in_b += sim.stacks[i]->in_b ? sim.stacks[i]->owner.weight : 0;
        double weight = sim.stacks[i]->owner.clump > 1 ? sim.stacks[i]->owner.weight : 0;
        clumped += weight;
        sizes += weight * sim.stacks[i]->owner.clump;
        free(sim.stacks[i]);
    }
    double true_seconds = sim.true_seconds[0] + sim.true_seconds[1],
           truth = sim.true_seconds[1] / true_seconds;
    struct estimate estimate =
        estimate_of(in_b, n, clumped ? (struct clumps){clumped / n, sizes / clumped} : NO_CLUMPS);
    totals->truth += truth;
    totals->estimate += estimate.share;
    totals->covered += estimate.low <= truth && truth <= estimate.high;
    totals->seconds_ratio += seconds / true_seconds;
    totals->fewest = n < totals->fewest ? n : totals->fewest;
    free(sim.stacks);
    schedule_deinit(&sim.schedule);
}

int main(int count, char **arguments)
{
    for (size_t i = 0; count == 4 && i < COUNT_OF(programs); i++) {
        if (!same_string(programs[i].name, arguments[1]))
            continue;
        long profiles = strtol(arguments[2], NULL, 10);
        struct totals totals = {.fewest = UINT64_MAX};
        for (long seed = 1; seed <= profiles; seed++)
            simulate_profile(&programs[i], seed, strtoul(arguments[3], NULL, 10), &totals);
        printf("{\"truth\": %f, \"estimate\": %f, \"coverage\": %f, \"fewest\": %zu, "
               "\"seconds_ratio\": %f}\n",
               totals.truth / profiles, totals.estimate / profiles, totals.covered / profiles,
               (size_t)totals.fewest, totals.seconds_ratio / profiles);
        return 0;
    }
    fputs("usage: simulate CASE PROFILES SAMPLES\n", stderr);
    return 2;
}
