#include "record/idle.h"

#include <math.h>
#include <stdlib.h>

#include "base/map.h"

/* Every thread starts and ends by running, so "never left one wait" needs this much leeway. */
static const double leeway = 0.05, leeway_seconds = 0.02;
static const double polls_per_age = 16;

double poll_spacing(double thread_age)
{
    return fmax(FIRST_INTERVAL, thread_age / polls_per_age);
}

void sleep_watch_add(struct sleep_watch *watch, char state, uint64_t blocks, double now)
{
    bool is_asleep = state == 'S' || state == 'D';
    if (!is_asleep || blocks != watch->blocks) {
        watch->ran_after = watch->was_free ? watch->last : watch->ran_after;
        watch->asleep_since = now;
    }
    watch->last = now;
    watch->blocks = is_asleep ? blocks : 0;
    watch->was_free = is_asleep || state == 'R';
}

double sleep_watch_date_wait(struct sleep_watch *watch, uint64_t blocks, double now)
{
    sleep_watch_add(watch, 'S', blocks - 1, now);
    return watch->asleep_since;
}

void long_waits_add(struct long_waits *waits, struct stack *stack)
{
    *APPEND(waits->stacks, waits->count) = stack;
    stack->users++;
}

/* Only what was seen counts against a thread: time without a look at it is no sign that it ran. */
static bool could_be_idle(const struct stack *stack, double run_began, double last_alive)
{
    if (stack->users > 1) /* its thread is still there */
        return true;
    /* A sleep that has run out was the thread's task, and no wait for one. */
    if (stack->seen_to_end - stack->earliest_start >= stack->timeout)
        return false;
    double wait = stack->last_seen - stack->first_seen;
    double before = stack->seconds_elsewhere, after = fmax(0, last_alive - stack->seen_to_end);
    return after <= leeway * (last_alive - run_began) + leeway_seconds &&
           before <= leeway * wait + leeway_seconds && wait > before + after;
}

void long_waits_review(struct long_waits *waits, struct stacks *stacks, double run_began)
{
    size_t kept = 0;
    for (size_t i = 0; i < waits->count; i++) {
        struct stack *stack = waits->stacks[i];
        if (could_be_idle(stack, run_began, waits->last_alive)) {
            waits->stacks[kept++] = stack;
        } else {
            stack->users--;
            stacks_judge(stacks, stack, ACCEPTED);
        }
    }
    waits->count = kept;
}

static bool another_thread_worked(const struct long_waits *waits, const struct stacks *stacks,
                                  double run_began)
{
    struct map idle = {0};
    for (size_t i = 0; i < waits->count; i++)
        map_add(&idle, &waits->stacks[i]->sample.tid, sizeof(int));
    bool found = false;
    for (size_t i = stacks->count; !found && i-- > 0 && stacks->items[i]->taken >= run_began;) {
        const struct stack *stack = stacks->items[i];
        found = stack->owner.verdict == ACCEPTED && stack->owner.weight &&
                !map_find(&idle, &stack->sample.tid, sizeof(int), NULL);
    }
    map_deinit(&idle);
    return found;
}

void long_waits_end_run(struct long_waits *waits, struct stacks *stacks, double run_began)
{
    long_waits_review(waits, stacks, run_began);
    bool set_apart = waits->listed || another_thread_worked(waits, stacks, run_began);
    for (size_t i = 0; i < waits->count; i++) {
        waits->stacks[i]->users--;
        waits->stacks[i]->idle = set_apart && !waits->listed;
        stacks_judge(stacks, waits->stacks[i], set_apart ? REJECTED : ACCEPTED);
    }
    waits->listed |= set_apart && waits->count;
    waits->count = 0;
}

void long_waits_deinit(struct long_waits *waits)
{
    free(waits->stacks);
    *waits = (struct long_waits){0};
}
