#include "record/slowest.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static size_t depth_of(const struct stack *stack)
{
    return stack->capture.walk.count ? stack->capture.walk.count : stack->capture.stack.count;
}

/* Counted from the outermost frame. The innermost is 0, wherever in its function it stands. */
static uint64_t address_at(const struct stack *stack, size_t depth)
{
    const struct capture *capture = &stack->capture;
    if (depth + 1 >= depth_of(stack))
        return 0;
    size_t level = depth_of(stack) - 1 - depth;
    return capture->walk.count ? capture->walk.frames[level].address
                               : capture->stack.frames[level].address;
}

static uint64_t heaviest_branch(struct stack *const stacks[], size_t count, size_t depth)
{
    struct map branches = {0};
    AUTO_FREE double *seconds = xcalloc(count, sizeof *seconds);
    uint64_t heaviest = 0;
    double most = -1;
    for (size_t i = 0; i < count; i++) {
        uint64_t address = address_at(stacks[i], depth);
        double *sum = &seconds[map_add(&branches, &address, sizeof address)];
        *sum += stacks[i]->owner.seconds;
        heaviest = *sum > most ? address : heaviest;
        most = fmax(most, *sum);
    }
    map_deinit(&branches);
    return heaviest;
}

/* Goes down the call tree by its heaviest branches. */
static struct stack *most_typical(struct stack *const all[], size_t count)
{
    AUTO_FREE struct stack **stacks = xcalloc(count + 1, sizeof *stacks);
    for (size_t i = 0; i < count; i++)
        stacks[i] = all[i];
    uint64_t branch = 1;
    for (size_t depth = 0, kept = 0; count > 1 && branch; depth++, count = kept, kept = 0) {
        branch = heaviest_branch(stacks, count, depth);
        for (size_t i = 0; i < count; i++)
            if (address_at(stacks[i], depth) == branch)
                stacks[kept++] = stacks[i];
    }
    return stacks[count / 2];
}

static void drop_last(struct slowest *slowest)
{
    struct slow_call *last = &slowest->calls[--slowest->count];
    if (last->stack)
        last->stack->users--;
    free(last->label);
}

void slowest_consider(struct slowest *slowest, struct sample call, const char *label,
                      struct stack *const stacks[], size_t count)
{
    size_t rank = slowest->count;
    while (rank && slowest->calls[rank - 1].call.call_seconds < call.call_seconds)
        rank--;
    if (rank == SLOWEST_CALLS)
        return;
    if (slowest->count == SLOWEST_CALLS)
        drop_last(slowest);
    struct slow_call *added = &slowest->calls[rank];
    memmove(added + 1, added, (slowest->count++ - rank) * sizeof *added);
    *added = (struct slow_call){call, label ? xstrdup(label) : NULL, most_typical(stacks, count)};
    if (added->stack)
        added->stack->users++;
}

void slowest_drop_quicker(struct slowest *slowest, double seconds)
{
    while (slowest->count && slowest->calls[slowest->count - 1].call.call_seconds < seconds)
        drop_last(slowest);
}

void slowest_drop_labels(struct slowest *slowest)
{
    for (size_t i = 0; i < slowest->count; i++) {
        free(slowest->calls[i].label);
        slowest->calls[i].label = NULL;
    }
}
