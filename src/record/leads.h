/* Follows a wait to the threads that it is for, or may turn out to have been for, and on from those
 * (docs/method.md). */
#pragma once

#include "record/peer_cache.h"
#include "record/sightings.h"

struct lead_finder {
    struct engine *engine;
    const struct roster *roster;
    struct sampler *sampler;
    struct sightings *sightings;
    struct peer_cache *peers;
    void *context;
    /* Whether a thread has so often not been the waker that it is not worth its pauses. */
    bool (*is_bystander)(void *context, const struct followed_thread *thread);
};

/* Adds the leads from `waiter`, which is `first` or a stack that the moment has led to. Those from
 * a stack that has yet to be taken must be added once it is. */
void leads_add(const struct lead_finder *finder, struct moment *moment, struct stack *first,
               struct stack *waiter);
/* For a stack that has just been unwound. */
void leads_classify(const struct lead_finder *finder, const struct followed_thread *thread,
                    struct stack *stack);
/* Whether the thread owns the lock that the stack waits for. */
bool leads_is_owner(const struct lead_finder *finder, const struct stack *waiter, pid_t tid);
