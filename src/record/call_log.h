/* Counts, times and labels the calls in scope, and judges their stacks by --slower-than and
 * --calls. Under the breakpoint method it also starts and stops their threads' clocks. */
#pragma once

#include "record/options.h"
#include "record/sampler.h"
#include "record/slowest.h"
#include "scope/calls.h"

struct call_log;

/* It writes the profile's scope and labels. */
struct call_log *call_log_create(const struct record_options *options, struct profile *profile,
                                 struct sampler *sampler);
void call_log_destroy(struct call_log *log);

/* `run` is the one that its process belongs to. A thread that is new is known to be in no call. */
void call_log_add_thread(struct call_log *log, const struct followed_thread *thread, unsigned run,
                         bool is_new, double now);
void call_log_remove_thread(struct call_log *log, const struct followed_thread *thread);
/* Calls are dated from `began`. */
void call_log_begin_run(struct call_log *log, double began);
/* While this is off, as during --delay, calls are followed but not counted. */
void call_log_set_sampling(struct call_log *log, bool is_sampling, double now);
/* Once the profile's scope has moved on from following every call. */
void call_log_end_all(struct call_log *log, double now);

void call_log_on_event(struct call_log *log, const struct call_event *event);
/* Takes time off the thread's call. */
void call_log_delay(struct call_log *log, const struct followed_thread *followed, double seconds,
                    struct queueing queueing);
void call_log_set_suspended(struct call_log *log, const struct followed_thread *followed,
                            bool is_suspended, double now);
/* The calls in progress in this process, or with NULL in all, are not to be timed as whole ones. */
void call_log_disturb(struct call_log *log, const struct followed_process *process);

/* Makes a new stack one of the thread's call. Returns false if it is in none. */
bool call_log_mark(struct call_log *log, const struct followed_thread *thread, struct stack *stack);
/* After each look at a thread. Accepts the stacks of its call once that is known to count. */
void call_log_look(struct call_log *log, const struct followed_thread *followed, double now,
                   bool was_paused);

/* For how long the thread's call has been seen; 0 if it is in none. */
double call_log_age(const struct call_log *log, const struct followed_thread *followed, double now);

struct call_facts {
    uint64_t seen, passed_over, lost, unlabelled;
    double followed, stood_for; /* the entries that were seen, and the calls that they stand for */
    struct histogram gaps;      /* before the pauses of threads that had been in no call */
    bool label_has_moved, has_missed_some;
};
const struct call_facts *call_log_facts(const struct call_log *log);
/* For a reason that the log cannot see. */
void call_log_note_missed_calls(struct call_log *log);
const struct slowest *call_log_slowest(const struct call_log *log);
