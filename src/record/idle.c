#include "record/idle.h"

#include <math.h>
#include <stdlib.h>

#include "base/map.h"

/* Every thread starts and ends by running, so "never left one wait" needs this much leeway. */
static const double leeway = 0.05, leeway_seconds = 0.02;

void long_waits_add(struct long_waits *waits, struct stack *stack)
{
    *APPEND(waits->stacks, waits->count) = stack;
    stack->users++;
}

static bool could_be_idle(const struct stack *stack, const struct stacks *stacks, double run_began,
                          double now)
{
    if (stack->users > 1) /* its thread is still there */
        return true;
    double slack = leeway_seconds + 2 * schedule_interval(&stacks->schedule);
    double wait = stack->last_seen - stack->taken, before = stack->seconds_elsewhere;
    return now - stack->last_seen <= leeway * (now - run_began) + slack &&
           before <= leeway * wait + slack && wait > before + now - stack->last_seen;
}

void long_waits_review(struct long_waits *waits, struct stacks *stacks, double run_began)
{
    if (!waits->count)
        return;
    /* Not the clock's time: GDB takes long to see a few hundred threads out. */
    double now = run_began;
    for (size_t i = 0; i < stacks->count; i++)
        if (stacks->items[i]->owner.verdict != REJECTED)
            now = fmax(now, fmax(stacks->items[i]->taken, stacks->items[i]->last_seen));
    size_t kept = 0;
    for (size_t i = 0; i < waits->count; i++) {
        struct stack *stack = waits->stacks[i];
        if (could_be_idle(stack, stacks, run_began, now)) {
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
    bool set_apart = another_thread_worked(waits, stacks, run_began);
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
