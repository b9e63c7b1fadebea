/* What the scheduler knows of the time in scope: whether a thread ran, ran in the kernel, or was
 * ready and had no CPU (docs/method.md). */
#pragma once

#include "base/registry.h"
#include "linux/cgroup.h"
#include "record/stacks.h"

/* Zeroed, it knows nothing. */
struct time_split {
    struct registry threads;
    struct throttle throttle;
    bool watches_throttle, is_known;
    double throttled_seconds;
    unsigned cpus; /* that a thread which was short of them may use */
};

/* For each stack that a pause has given. Its sample has the ready share that the engine gave. */
void time_split_note(struct time_split *split, const struct followed_thread *thread,
                     struct stack *stack, bool follows_calls);
void time_split_remove_thread(struct time_split *split, const struct followed_thread *thread);
/* After the trimming. */
void time_split_conclude(const struct time_split *split, const struct stacks *stacks,
                         struct scope *scope);
void time_split_deinit(struct time_split *split);
