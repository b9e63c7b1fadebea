/* Without a scope, a thread that spends a run in one wait would only dilute the shares. Its wait is
 * kept undecided until the run shows whether it is idle. */
#pragma once

#include "record/stacks.h"

/* Ticks can be further apart than a run is long, so threads are also polled between them,
 * without a pause. This is what the polls of one thread have shown. */
struct sleep_watch {
    double last, asleep_since;
    double ran_after; /* the latest moment that it is known to have run after */
    uint64_t blocks;  /* 0 if it was not asleep */
    bool was_free;    /* not held by us */
};

double poll_spacing(double thread_age);
void sleep_watch_add(struct sleep_watch *watch, char state, uint64_t blocks, double now);
/* When the wait was first seen that a pause at `now` found. `blocks` includes that stop. */
double sleep_watch_date_wait(struct sleep_watch *watch, uint64_t blocks, double now);

struct long_waits {
    struct stack **stacks;
    size_t count;
    /* When any thread was last seen alive. A few hundred threads take a while to end. */
    double last_alive;
    bool listed; /* an earlier run's idle threads stand for all */
};

void long_waits_add(struct long_waits *waits, struct stack *stack);
/* Accepts the waits that ended too early to be idleness. */
void long_waits_review(struct long_waits *waits, struct stacks *stacks, double run_began);
/* Decides all the rest. */
void long_waits_end_run(struct long_waits *waits, struct stacks *stacks, double run_began);
void long_waits_deinit(struct long_waits *waits);
