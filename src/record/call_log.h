/* Counts and times the calls in scope, starts and stops their threads' clocks, and judges their
 * stacks by --slower-than and --calls. */
#pragma once

#include "record/options.h"
#include "record/sampler.h"
#include "scope/calls.h"

struct call_log;

/* It writes the profile's scope and labels. */
struct call_log *call_log_create(const struct record_options *options, struct profile *profile,
                                 struct sampler *sampler);
void call_log_destroy(struct call_log *log);

/* While this is off, as during --delay, calls are followed but not counted. */
void call_log_set_sampling(struct call_log *log, bool is_sampling, double now);

void call_log_on_event(struct call_log *log, const struct call_event *event);
/* Takes time off the thread's call. */
void call_log_delay(struct call_log *log, const struct followed_thread *thread, double seconds);
void call_log_set_suspended(struct call_log *log, const struct followed_thread *thread,
                            bool is_suspended, double now);
/* The calls in progress in this process, or with NULL in all, are not to be timed as whole ones. */
void call_log_disturb(struct call_log *log, const struct followed_process *process);

/* Puts the number and the label of the thread's call on a new stack. */
void call_log_mark(const struct call_log *log, const struct followed_thread *thread,
                   struct stack *stack);
/* Accepts the stacks of its call once that is known to count. `stack` is the newest, or NULL. */
void call_log_judge(struct call_log *log, const struct followed_thread *thread, struct stack *stack,
                    double now);

struct call_facts {
    uint64_t seen, passed_over, lost;
};
struct call_facts call_log_facts(const struct call_log *log);
