/* Decides which thread time is in scope: by following calls, or by filtering stacks. It takes an
 * engine's events, keeps the sites of each process, and resumes the threads that those hold. */
#pragma once

#include "capture/capture.h"
#include "scope/calls.h"
#include "scope/filter.h"
#include "scope/ration.h"
#include "scope/repeat.h"

struct scope_options {
    const struct capture_options *capture; /* with the functions, or the ends of the region */
    const char *condition, *label;
    enum following following;
    uint64_t repeats;
    struct ration_options ration;
    bool labels_within_calls; /* that were not seen to begin */
    double warm_up;           /* the seconds of long stops that are no sign of a hot function */
};

struct scope_listener {
    void *context;
    void (*on_call)(void *context, const struct call_event *event);
    void (*on_bad_expression)(void *context, const char *problem);
    /* A program has loaded the libraries that it starts with, and a spec is still unknown. */
    void (*on_unknown)(void *context);
    void (*on_repeat)(void *context, enum repeat_news news);
    /* Stops have taken more than their ration of a thread's time. */
    void (*on_overdraft)(void *context);
    /* Calls in progress had to be given up, because their sites kept stopping other threads. */
    void (*on_crowding)(void *context);
};

struct scope_parts {
    struct engine *engine;
    struct finder *finder;
    struct reader *reader;
};

struct scoping;

/* The parts and the options' pointers must outlive it. */
struct scoping *scope_create(struct scope_parts parts, struct scope_options options,
                             struct scope_listener listener);
void scope_destroy(struct scoping *scope);

/* Each of these three resumes a held thread. The first returns when the process ran. */
double scope_on_process_start(struct scoping *scope, const struct followed_thread *thread,
                              const struct engine_event *event);
void scope_on_hit(struct scoping *scope, const struct followed_thread *thread,
                  const struct engine_event *event);
void scope_on_libraries(struct scoping *scope, const struct followed_thread *thread,
                        const struct engine_event *event);
/* As calls_on_pause. */
bool scope_on_pause(struct scoping *scope, const struct followed_thread *thread,
                    const struct engine_event *event, uint64_t *return_address);
/* Whether a pause needs scope_look, which the stack must have been unwound for. That has the thread
 * in scope if its call goes on, though the filter cannot see it. */
bool scope_needs_look(const struct scoping *scope, const struct followed_thread *thread);
struct filter_match scope_look(struct scoping *scope, const struct capture_request *pause,
                               const struct capture *capture);
/* These two end a pause that is sampled. The second comes once the sample has been accounted for.
 */
struct resumption scope_resume(struct scoping *scope, const struct followed_thread *thread);
void scope_after_pause(struct scoping *scope, const struct followed_thread *thread);
/* For a thread that was running before we came. */
void scope_suppose_call(struct scoping *scope, const struct followed_thread *thread, double now);
/* For stops that were not told of one by one: those that following calls brings, and the others. */
void scope_on_delay(struct scoping *scope, const struct followed_thread *thread, double of_calls,
                    double others);
/* Before the thread leaves the roster. */
void scope_on_thread_end(struct scoping *scope, const struct followed_thread *thread,
                         const struct engine_event *event);
/* `time` is when the lapse began. Returns whether calls may have gone unseen. */
bool scope_on_lapse(struct scoping *scope, const struct roster *roster, double time);
/* To be called after each round of events. Returns when it next has something to do. */
double scope_go_on(struct scoping *scope, bool is_to_end);
/* The next run begins without the debts of this one. */
void scope_end_run(struct scoping *scope);

/* The calls in progress go on only if all have been followed so far, and some still are. */
void scope_set_following(struct scoping *scope, enum following following);
/* Whether every place that has been found in the thread's process is an inlined copy. */
bool scope_is_only_inlined(const struct scoping *scope, const struct followed_thread *thread);
/* For a capture that has been unwound. */
struct filter_match scope_filter(struct scoping *scope, const struct followed_thread *thread,
                                 const struct capture *capture);
