/* When to pause, and which samples to keep (docs/method.md). A pure state machine: it is told the
 * time, and all its chance comes from the seed.
 *
 * A sample is a tick: one moment on the in-scope clock. Each thread in scope runs on a lane, whose
 * clock the next thread to enter carries on. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/duration.h"

/* Pauses then take a few percent of a thread's time. The schedule widens it if they are slower. */
#define FIRST_INTERVAL 2.5e-3

enum verdict { UNDECIDED, ACCEPTED, REJECTED };

/* A stack, as the schedule sees it. It must stay in place while its weight is above 0. */
struct tick_owner {
    unsigned weight;
    enum verdict verdict;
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
};

struct schedule {
    struct schedule_options options;
    unsigned doublings;
    struct lane {
        bool busy, was_late;
        double origin; /* while busy, the clock reads the time less this */
        double clock;  /* while free */
        double tick;   /* the next one, on the clock */
        uint64_t cell; /* and its cell at the first interval */
    } * lanes;
    size_t lane_count;
    struct tick {
        struct tick_owner *owner;
        uint64_t cell;
        uint32_t lane;
    } * ticks;
    size_t tick_count, counts[REJECTED + 1];
    double missed_seconds, rejected_seconds;
    unsigned looks, late_looks;
    bool was_late; /* the last look */
    struct recent_times pauses, felt_pauses;
};

void schedule_init(struct schedule *schedule, struct schedule_options options);
void schedule_deinit(struct schedule *schedule);

/* Returns the thread's lane. */
size_t schedule_enter(struct schedule *schedule, double now);
void schedule_leave(struct schedule *schedule, size_t lane, double now);

double schedule_next_tick(const struct schedule *schedule, size_t lane);

/* Gives the owner the ticks up to `until`. Without one, they were out of scope. */
void schedule_grant(struct schedule *schedule, size_t lane, double until, struct tick_owner *owner);
/* The same for the ticks up to `planned`, when the driver looks only `now`. Those between are
 * missed, and if that happens often the interval doubles. */
void schedule_look(struct schedule *schedule, size_t lane, double planned, double now,
                   struct tick_owner *owner);

/* Accounts for a pause, and returns the time by which it delayed the thread. */
double schedule_pause(struct schedule *schedule, size_t lane, double stopped, double resumed,
                      enum pause_outcome outcome, struct tick_owner *owner);
/* Takes time off a lane's clock. */
void schedule_delay(struct schedule *schedule, size_t lane, double seconds);

/* Only accepted ticks count towards the number wanted. A rejection is final. */
void schedule_judge(struct schedule *schedule, struct tick_owner *owner, enum verdict verdict);
/* Doubles the interval, unless it is fixed, because the driver cannot keep up. */
bool schedule_slow_down(struct schedule *schedule);
/* Forgets rejected ticks, so that their owners' weights are 0. */
void schedule_collect(struct schedule *schedule);
/* Leaves the number wanted of the accepted ticks, and no others. */
void schedule_trim(struct schedule *schedule);

/* The time that each held tick stands for. */
double schedule_interval(const struct schedule *schedule);
/* The sum of the free lanes' clocks. */
double schedule_clock(const struct schedule *schedule);
/* The part of that which the accepted ticks stand for. Ask before trimming. */
double schedule_accepted_seconds(const struct schedule *schedule);
