/* At the ticks of a wait, keeps where the threads were that it may be for; and when it ends, which
 * of them it was. */
#pragma once

#include "record/sightings.h"

struct blockers;

struct blockers_parts {
    const struct record_options *options;
    struct engine *engine;
    const struct roster *roster;
    struct sampler *sampler;
    struct taker *taker;
};

struct blockers *blockers_create(struct blockers_parts parts);
/* Once every thread has been removed. */
void blockers_destroy(struct blockers *blockers);
void blockers_add_thread(struct blockers *blockers, const struct followed_thread *thread);
void blockers_remove_thread(struct blockers *blockers, const struct followed_thread *thread);

/* For a stack of the sampler's: while its thread is held; once it has been unwound; and at each of
 * its ticks that is worth the pauses of other threads. */
void blockers_on_take(struct blockers *blockers, const struct followed_thread *followed,
                      const struct engine_event *pause, struct stack *stack);
void blockers_on_taken(struct blockers *blockers, const struct followed_thread *thread,
                       struct stack *stack);
void blockers_on_tick(struct blockers *blockers, const struct followed_thread *followed,
                      struct stack *stack);

/* Takes the stack of a paused thread if one is wanted. If it has, the second must follow the
 * resume. */
bool blockers_on_pause(struct blockers *blockers, const struct followed_thread *thread,
                       const struct engine_event *pause);
void blockers_after_pause(struct blockers *blockers, const struct followed_thread *thread,
                          bool was_held);
/* Something else has answered any request for a pause. */
void blockers_on_miss(struct blockers *blockers, const struct followed_thread *thread);
void blockers_on_wait_end(struct blockers *blockers, const struct followed_thread *followed,
                          pid_t waker);
/* Nothing that was known of the thread still holds, as after a lapse or a job stop. */
void blockers_forget(struct blockers *blockers, const struct followed_thread *thread);
