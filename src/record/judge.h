/* Under the filter scope, a thread of ours has the decoder look for the function in each copy
 * while the program runs, so that only samples in scope count towards the number wanted. */
#pragma once

#include "capture/decoder.h"
#include "linux/cpu.h"
#include "record/stacks.h"

struct judge;

/* The judge has the use of the decoder until it is destroyed. NULL if no thread can be started. */
struct judge *judge_create(struct decoder *decoder, struct stacks *stacks);
/* Waits for the verdicts that are outstanding. */
void judge_destroy(struct judge *judge);

void judge_submit(struct judge *judge, struct stack *stack);
/* Applies the verdicts that have come. With `wait`, all of them. */
void judge_collect(struct judge *judge, bool wait);
/* Whether more copies are waiting than memory should hold. */
bool judge_is_swamped(const struct judge *judge);
void judge_follow_plan(const struct judge *judge, const struct cpu_plan *plan);
