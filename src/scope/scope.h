/* Decides which thread time is in scope: by following calls, or by filtering stacks. It takes an
 * engine's events, keeps the sites of each process, and resumes the threads that those hold. */
#pragma once

#include "capture/capture.h"
#include "scope/calls.h"
#include "scope/filter.h"
#include "scope/repeat.h"

struct scope_options {
    const struct capture_options *capture; /* with the functions, or the ends of the region */
    const char *condition, *label;
    bool follows_calls;
    uint64_t repeats;
};

struct scope_listener {
    void *context;
    void (*on_call)(void *context, const struct call_event *event);
    void (*on_bad_expression)(void *context, const char *problem);
    /* A program has loaded the libraries that it starts with, and a spec is still unknown. */
    void (*on_unknown)(void *context);
    void (*on_repeat)(void *context, enum repeat_news news);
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
/* Before the thread leaves the roster. */
void scope_on_thread_end(struct scoping *scope, const struct followed_thread *thread,
                         const struct engine_event *event);
/* `time` is when the lapse began. Returns whether calls may have gone unseen. */
bool scope_on_lapse(struct scoping *scope, const struct roster *roster, double time);
/* To be called after each round of events. */
void scope_go_on(struct scoping *scope, bool is_to_end);

/* Removes the sites for good. Calls in progress end without an event. */
void scope_use_filter(struct scoping *scope);
/* For a capture that has been unwound. */
struct filter_match scope_filter(struct scoping *scope, const struct followed_thread *thread,
                                 const struct capture *capture);
