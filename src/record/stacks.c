#include "record/stacks.h"

#include <math.h>
#include <stdlib.h>

struct stack *stacks_add(struct stacks *stacks, double now)
{
    struct stack *stack = *APPEND(stacks->items, stacks->count) = xcalloc(1, sizeof *stack);
    stack->users = 1;
    stack->timeout = INFINITY;
    stack->taken = stack->first_seen = stack->last_seen = now;
    stack->sample.call_seconds = UNKNOWN_SECONDS;
    return stack;
}

void stacks_judge(struct stacks *stacks, struct stack *stack, enum verdict verdict)
{
    stacks->rejected += verdict == REJECTED || !stack->owner.weight;
    schedule_judge(&stacks->schedule, &stack->owner, verdict);
}

static void destroy(struct stack *stack)
{
    capture_deinit(&stack->capture);
    system_call_deinit(&stack->syscall);
    free(stack->label);
    free(stack);
}

void stacks_sweep(struct stacks *stacks)
{
    schedule_collect(&stacks->schedule);
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        if (stack->owner.weight || stack->users || stack->idle)
            moments_thin(&stack->moments, stack->owner.weight, &stacks->schedule.random);
        else
            moments_deinit(&stack->moments);
    }
    size_t kept = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        if (stack->owner.weight || stack->users || stack->idle)
            stacks->items[kept++] = stack;
        else
            destroy(stack);
    }
    stacks->count = kept;
    stacks->rejected = 0;
    stacks->swept_thinnings = stacks->schedule.thinnings;
}

void stacks_tidy(struct stacks *stacks)
{
    if (stacks->swept_thinnings != stacks->schedule.thinnings ||
        stacks->rejected > 16 + stacks->count / 8)
        stacks_sweep(stacks);
}

void stacks_deinit(struct stacks *stacks)
{
    for (size_t i = 0; i < stacks->count; i++)
        moments_deinit(&stacks->items[i]->moments);
    for (size_t i = 0; i < stacks->count; i++)
        destroy(stacks->items[i]);
    free(stacks->items);
    schedule_deinit(&stacks->schedule);
    *stacks = (struct stacks){0};
}
