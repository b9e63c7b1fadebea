/* Without a scope, a thread that spends a run in one wait would only dilute the shares. Its wait is
 * kept undecided until the run shows whether it is idle. */
#pragma once

#include "record/stacks.h"

struct long_waits {
    struct stack **stacks;
    size_t count;
    bool listed; /* an earlier run's idle threads stand for all */
};

void long_waits_add(struct long_waits *waits, struct stack *stack);
/* Accepts the waits that ended too early to be idleness. */
void long_waits_review(struct long_waits *waits, struct stacks *stacks, double run_began);
/* Decides all the rest. */
void long_waits_end_run(struct long_waits *waits, struct stacks *stacks, double run_began);
void long_waits_deinit(struct long_waits *waits);
