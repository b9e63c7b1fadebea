/* Keeps a clock for each thread in scope, pauses the thread at its ticks, and gives each tick to a
 * stack. A thread that has not left its wait is not paused again. */
#pragma once

#include "record/budget.h"
#include "record/stacks.h"

struct sampler_options {
    struct schedule_options schedule;
    const char *thread_pattern;   /* or NULL */
    double share;                 /* of a thread's time that stops may take, or 0 */
    bool sets_idle_threads_apart; /* and so judges the stacks itself */
};

struct sampler_hooks {
    void *context;
    /* Fills the stack while the thread is held. Fails if that gives no sample. */
    bool (*take)(void *context, const struct followed_thread *thread,
                 const struct engine_event *pause, struct stack *stack);
    struct resumption (*resume)(void *context, const struct followed_thread *thread);
    /* Once the thread runs again. `was_in_our_way` if it has kept us from a CPU at the tick. */
    void (*taken)(void *context, const struct followed_thread *thread, struct stack *stack,
                  bool was_in_our_way);
    /* Its last stack has been given more ticks. */
    void (*still_waiting)(void *context, const struct followed_thread *thread, struct stack *stack,
                          double now);
    /* A pause has delayed it by so much. */
    void (*delayed)(void *context, const struct followed_thread *thread, double seconds);
};

struct sampler;

/* Adds the length of each pause to `pauses`. */
struct sampler *sampler_create(struct engine *engine, struct sampler_options options,
                               struct sampler_hooks hooks, struct histogram *pauses);
void sampler_destroy(struct sampler *sampler);
struct stacks *sampler_stacks(struct sampler *sampler);

/* A new thread is not in scope. */
void sampler_add_thread(struct sampler *sampler, const struct followed_thread *thread, double now);
void sampler_remove_thread(struct sampler *sampler, const struct followed_thread *thread,
                           double now);
/* From now on its time stands for `scale` times as much in scope, which may be 0. */
void sampler_set_in_scope(struct sampler *sampler, const struct followed_thread *followed,
                          double scale, double now);
void sampler_set_thread_pattern(struct sampler *sampler, const char *pattern);
/* The clock of a thread that job control has stopped stands still. */
void sampler_set_suspended(struct sampler *sampler, const struct followed_thread *followed,
                           bool is_suspended, double now);
/* Something other than a pause has held the thread, and has answered any request for one. */
void sampler_on_hold(struct sampler *sampler, const struct followed_thread *followed,
                     double seconds);
/* For a stop other than a pause. */
void sampler_charge(struct sampler *sampler, const struct followed_thread *followed,
                    enum charge charge, double seconds);

/* For pauses that are made for the sake of another thread's samples: how far apart the thread's
 * budget needs them, whether it has room for one at all, and the other thread's answer to that. */
double sampler_least_interval(struct sampler *sampler, const struct followed_thread *followed);
bool sampler_can_afford(struct sampler *sampler, const struct followed_thread *followed);
void sampler_slow_down(struct sampler *sampler, const struct followed_thread *followed,
                       double interval);

bool sampler_awaits_pause(const struct sampler *sampler, const struct followed_thread *followed);
double sampler_next_look(const struct sampler *sampler);
void sampler_look(struct sampler *sampler);
/* Resumes the thread. */
void sampler_on_pause(struct sampler *sampler, const struct followed_thread *followed,
                      const struct engine_event *pause);

/* Decides, as far as it can by now, which waits are those of idle threads. */
void sampler_review_waits(struct sampler *sampler, double run_began, bool run_has_ended);

struct sampler_facts {
    double pause_delays, outlasted_seconds;
    bool thread_was_matched;
};
struct sampler_facts sampler_facts(const struct sampler *sampler);
