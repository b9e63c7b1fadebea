/* Turns an engine's events into calls and samples. It connects the scope, which says when a
 * thread's time counts, with the sampler and the log of calls, and moves to another way of
 * following calls if one fails or costs too much. */
#pragma once

#include "record/call_log.h"
#include "record/console.h"
#include "record/facts.h"
#include "record/punctuality.h"
#include "record/stacks.h"
#include "record/time_split.h"
#include "record/toolkit.h"

struct observer;

/* All of these must outlive it. It adds to the facts as it learns them. */
struct observer *observer_create(const struct record_options *options,
                                 const struct toolkit *toolkit, struct profile *profile,
                                 struct console *console, struct punctuality *punctuality,
                                 struct recording_facts *facts);
void observer_destroy(struct observer *observer);

/* Returns when the event's thread ran again, or else the event's time. */
double observer_handle(struct observer *observer, const struct engine_event *event);
/* Pauses the threads whose ticks are due, and returns when more is. `is_to_end` cuts a repeated
 * call short. */
double observer_look(struct observer *observer, bool is_to_end);

/* The samples of a run are dated from `began`, and its threads are sampled from `start` on. */
void observer_begin_run(struct observer *observer, double began);
void observer_start_sampling(struct observer *observer, double start);
/* To be called several times a second. */
void observer_review(struct observer *observer);
/* Ends the calls and waits in progress, and forgets the threads that are left. */
void observer_end_run(struct observer *observer, double now);

struct stacks *observer_stacks(struct observer *observer);
const struct call_log *observer_calls(const struct observer *observer);
const struct time_split *observer_time_split(const struct observer *observer);
/* Brings the facts up to date. */
void observer_sum_up(struct observer *observer);
/* Why the recording cannot go on, or NULL. */
const char *observer_refusal(const struct observer *observer);
/* The ids of the processes that are being followed. The caller frees them. */
pid_t *observer_processes(const struct observer *observer, size_t *count);
