/* When to pause, and which samples to keep (docs/method.md). A pure state machine: it is told the
 * time, and all its chance comes from the seed.
 *
 * A sample is a tick: one moment on the in-scope clock, at a random place in a cell whose time it
 * stands for. Each thread in scope runs on a lane, whose clock the next thread to enter carries on.
 * A cell's width is fixed before it begins, so the widths may vary without bias. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/duration.h"
#include "base/random.h"

/* Pauses then take a few percent of a thread's time. The budget widens it if they are slower. */
#define FIRST_INTERVAL 2.5e-3

enum verdict { UNDECIDED, ACCEPTED, REJECTED };

/* A stack, as the schedule sees it. It must stay in place while its weight is above 0. */
struct tick_owner {
    unsigned weight; /* its ticks; after the trimming, its samples */
    enum verdict verdict;
    double seconds; /* that those stand for */
    double granted; /* the same before any thinning */
    double clump;   /* after the trimming: how many of its samples came from each tick */
};

enum pause_outcome {
    PAUSE_DELAYED_THREAD,
    PAUSE_OUTLASTED_WAIT,
    PAUSE_WITHIN_WAIT,
};

struct schedule_options {
    uint64_t seed;
    size_t wanted; /* 0 keeps every tick */
    double first_interval;
    bool fixed_interval;
    double unit; /* if set, each sample stands for this time in the end, however many there are */
};

/* How a thread is to be sampled. */
struct pace {
    double least_interval;
    double scale; /* its time in scope stands for so many times as much */
};
#define FREE_PACE ((struct pace){0, 1})

struct schedule {
    struct schedule_options options;
    double interval; /* what a tick stands for at least, once the ticks have been thinned */
    double widest_interval, interval_for_lateness;
    unsigned thinnings;
    struct random random;
    struct lane {
        bool busy, was_late;
        struct pace pace;
        struct random random;
        double origin;                     /* while busy, the clock reads the time less this */
        double clock;                      /* as of the last entry or exit */
        double tick, cell_start, cell_end; /* the next one, on the clock */
    } * lanes;
    size_t lane_count;
    struct tick {
        struct tick_owner *owner;
        double seconds;
        uint32_t lane, turn;
    } * ticks;
    size_t tick_count, counts[REJECTED + 1];
    double seconds[REJECTED + 1], scaled_clock, missed_seconds;
    struct cell_widths { /* of those whose ticks needed a pause */
        double count, total;
    } cells;
    unsigned looks, late_looks, punctual_rounds;
    bool was_late; /* the last look */
};

void schedule_init(struct schedule *schedule, struct schedule_options options);
void schedule_deinit(struct schedule *schedule);
/* From now on the cells lie between these widths, however many ticks are held, unless a pace asks
 * for more. The record of their widths begins anew. */
void schedule_bound_cells(struct schedule *schedule, double narrowest, double widest);

/* Returns the thread's lane. */
size_t schedule_enter(struct schedule *schedule, struct pace pace, double now);
void schedule_leave(struct schedule *schedule, size_t lane, double now);
/* For the cells that have yet to begin. */
void schedule_set_least_interval(struct schedule *schedule, size_t lane, double seconds);

double schedule_next_tick(const struct schedule *schedule, size_t lane);

/* Gives the owner the ticks up to `until`. Without one, they were out of scope. */
void schedule_grant(struct schedule *schedule, size_t lane, double until, struct tick_owner *owner);
/* The same for the ticks up to `planned`, when the driver looks only `now`. Those between are
 * missed, and for as long as that happens often the cells are wider. */
void schedule_look(struct schedule *schedule, size_t lane, double planned, double now,
                   struct tick_owner *owner);
/* Counts the ticks up to `until` as missed. Returns whether there were any. */
bool schedule_skip(struct schedule *schedule, size_t lane, double until);

/* Accounts for a pause, and returns the time by which it delayed the thread. */
double schedule_pause(struct schedule *schedule, size_t lane, double stopped, double resumed,
                      enum pause_outcome outcome, struct tick_owner *owner);
/* Takes time off a lane's clock. */
void schedule_delay(struct schedule *schedule, size_t lane, double seconds);

/* Only accepted ticks count towards the number wanted. A rejection is final. */
void schedule_judge(struct schedule *schedule, struct tick_owner *owner, enum verdict verdict);
/* Rejects a stack that never came. Its ticks are no sign of time out of scope. */
void schedule_miss(struct schedule *schedule, struct tick_owner *owner);
/* Forgets rejected ticks, so that their owners' weights are 0. */
void schedule_collect(struct schedule *schedule);
/* How many samples the accepted ticks are good for. */
size_t schedule_samples(const struct schedule *schedule);
/* Turns those into the number wanted at most, which all stand for the same time. */
void schedule_trim(struct schedule *schedule);

/* The sum of the free lanes' clocks. */
double schedule_clock(const struct schedule *schedule);
/* The time that the accepted ticks stand for. Ask before trimming. */
double schedule_accepted_seconds(const struct schedule *schedule);
