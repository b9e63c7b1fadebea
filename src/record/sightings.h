/* Takes the stacks of threads that others wait for, whether or not they are in scope. A thread that
 * is still in the wait where it was last sighted is not paused again. */
#pragma once

#include "record/sampler.h"
#include "record/taker.h"

struct sightings;

struct sightings *sightings_create(struct engine *engine, struct sampler *sampler,
                                   struct taker *taker);
void sightings_destroy(struct sightings *sightings);
void sightings_add_thread(struct sightings *sightings, const struct followed_thread *thread);
void sightings_remove_thread(struct sightings *sightings, const struct followed_thread *thread);

/* Its stack as it is now, which may have yet to be taken; NULL if none is to be had. One of a
 * running thread serves again if it was taken after `since`. */
struct stack *sightings_get(struct sightings *sightings, const struct followed_thread *thread,
                            double since);
/* It is still in the wait where it was sighted. */
bool sightings_is_at_rest(const struct sightings *sightings, const struct followed_thread *thread);
/* The stack that the thread's next pause is to fill, or NULL. */
struct stack *sightings_pending(const struct sightings *sightings,
                                const struct followed_thread *thread);
/* Fills that while the thread is held. */
bool sightings_take(struct sightings *sightings, const struct followed_thread *thread,
                    const struct engine_event *pause);
/* Once it runs again. */
void sightings_complete(struct sightings *sightings, const struct followed_thread *thread);
/* The pause has not come. Asks for another, a few times. */
void sightings_retry(struct sightings *sightings, const struct followed_thread *thread);
/* The thread is no longer where it was sighted. */
void sightings_forget(struct sightings *sightings, const struct followed_thread *thread);

/* Whether a stack has frames, and is not just pending or failed. */
bool stack_was_sighted(const struct stack *stack);
