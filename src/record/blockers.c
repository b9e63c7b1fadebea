#include "record/blockers.h"

#include <math.h>
#include <stdlib.h>

#include "base/registry.h"
#include "record/leads.h"

enum {
    /* A thread that has been paused in so many waits, and has never ended one, is left alone. */
    WAITS_TO_BE_BYSTANDER = 12,
    RECENT_MOMENTS = 64, /* which may still lack a stack that is on its way */
};
/* A wait that may yet prove to be an idle thread's gets ever fewer moments. */
static const double young_wait = 0.25, moments_per_age = 8;

struct blocked_thread {
    const struct followed_thread *followed;
    struct stack **waits; /* of its present wait, of which we are a user */
    size_t wait_count;
    unsigned stacks_taken, waits_in_vain;
    bool has_woken, was_paused; /* the second since a waker in its process was last learnt */
};

struct blockers {
    struct blockers_parts parts;
    struct lead_finder finder;
    struct registry threads;
    bool is_on;
};

static struct blocked_thread *find(const struct blockers *blockers,
                                   const struct followed_thread *thread)
{
    return registry_find(&blockers->threads, thread->ref.number);
}

static bool is_bystander(void *context, const struct followed_thread *followed)
{
    const struct blocked_thread *thread = find(context, followed);
    return !thread->has_woken && thread->waits_in_vain >= WAITS_TO_BE_BYSTANDER;
}

struct blockers *blockers_create(struct blockers_parts parts)
{
    struct blockers *blockers = xcalloc(1, sizeof *blockers);
    *blockers =
        (struct blockers){parts,
                          {parts.engine, parts.roster, parts.sampler,
                           sightings_create(parts.engine, parts.sampler, parts.taker),
                           peer_cache_create(parts.roster), blockers, is_bystander},
                          .is_on = parts.options->follows_waits && parts.engine->can.watches_waits};
    return blockers;
}

void blockers_destroy(struct blockers *blockers)
{
    REGISTRY_EACH (struct blocked_thread, thread, &blockers->threads) {
        free(thread->waits);
        free(thread);
    }
    registry_deinit(&blockers->threads);
    peer_cache_destroy(blockers->finder.peers);
    sightings_destroy(blockers->finder.sightings);
    free(blockers);
}

void blockers_add_thread(struct blockers *blockers, const struct followed_thread *thread)
{
    struct blocked_thread *added = xcalloc(1, sizeof *added);
    added->followed = thread;
    registry_add(&blockers->threads, thread->ref.number, added);
    sightings_add_thread(blockers->finder.sightings, thread);
}

/* A peer that was in doubt counts if it has run. */
static void confirm_peers(struct moment *moment)
{
    for (struct lead *lead = moment->leads; lead < moment->leads + moment->count; lead++)
        if (lead->turns && lead->turns != proc_thread_turns(lead->pid))
            lead->turns = 0;
}

/* A stack that is still on its way would be from after the wait. */
static void drop_pending(struct moment *moment)
{
    for (struct lead *lead = moment->leads; lead < moment->leads + moment->count; lead++)
        if (lead->stack && !stack_was_sighted(lead->stack))
            lead_drop_stack(lead);
}

static void end_waits(struct blocked_thread *thread, pid_t waker)
{
    while (thread->wait_count) {
        struct stack *stack = thread->waits[--thread->wait_count];
        stack->waker = waker;
        stack->has_ended = true;
        stack->users--;
        for (size_t i = 0; i < stack->moments.count; i++) {
            confirm_peers(&stack->moments.items[i]);
            drop_pending(&stack->moments.items[i]);
            moment_keep_chain(&stack->moments.items[i], stack);
        }
    }
}

void blockers_forget(struct blockers *blockers, const struct followed_thread *thread)
{
    end_waits(find(blockers, thread), 0);
    sightings_forget(blockers->finder.sightings, thread);
}

void blockers_remove_thread(struct blockers *blockers, const struct followed_thread *thread)
{
    AUTO_FREE struct blocked_thread *removed =
        registry_remove(&blockers->threads, thread->ref.number);
    end_waits(removed, 0);
    free(removed->waits);
    sightings_remove_thread(blockers->finder.sightings, thread);
}

static bool has_moments(const struct blocked_thread *thread)
{
    for (size_t i = 0; i < thread->wait_count; i++)
        if (thread->waits[i]->moments.count)
            return true;
    return false;
}

void blockers_on_wait_end(struct blockers *blockers, const struct followed_thread *followed,
                          pid_t waker)
{
    struct blocked_thread *waiter = find(blockers, followed);
    bool was_sampled = has_moments(waiter);
    REGISTRY_EACH (struct blocked_thread, thread, &blockers->threads) {
        thread->has_woken |= thread->followed->tid == waker;
        if (waker && was_sampled && thread->followed->process == followed->process) {
            thread->waits_in_vain += thread->was_paused;
            thread->was_paused = false;
        }
    }
    end_waits(waiter, waker);
}

/* Where the engine cannot tell of a wait's end, the thread's next stack does. */
static void end_unwatched(struct blocked_thread *thread)
{
    if (thread->wait_count && !thread->waits[0]->is_watched)
        end_waits(thread, 0);
}

static void watch(struct blockers *blockers, const struct followed_thread *followed,
                  const struct engine_event *pause, struct stack *stack)
{
    struct blocked_thread *thread = find(blockers, followed);
    const struct awaited *awaited = &stack->awaited;
    *APPEND(thread->waits, thread->wait_count) = stack;
    stack->users++;
    stack->is_watched = pause->can_be_watched;
    if (stack->is_watched)
        engine_watch_wait(blockers->parts.engine, followed->ref,
                          &(struct watched_wait){awaited->futex.word,
                                                 .awaits_sigchld = awaited->may_await_anything});
}

/* Without -f, most threads that have never been seen anywhere else are idle. */
static bool is_worth_following(const struct blockers *blockers, const struct blocked_thread *thread,
                               const struct stack *stack)
{
    const struct followed_thread *followed = thread->followed;
    return blockers->parts.options->capture.function_count || thread->stacks_taken > 1 ||
           followed->tid == followed->process->pid || stack->awaited.what != AWAITS_WAKE;
}

void blockers_on_take(struct blockers *blockers, const struct followed_thread *followed,
                      const struct engine_event *pause, struct stack *stack)
{
    find(blockers, followed)->stacks_taken++;
    end_unwatched(find(blockers, followed));
    if (blockers->is_on && stack->awaited.what && stack->match.verdict != REJECTED)
        watch(blockers, followed, pause, stack);
}

void blockers_on_taken(struct blockers *blockers, const struct followed_thread *thread,
                       struct stack *stack)
{
    leads_classify(&blockers->finder, thread, stack);
}

/* The ticks of this thread are then as far apart as the budgets of those others need. */
static void slow_down(struct blockers *blockers, const struct followed_thread *waiter,
                      const struct moment *moment)
{
    double least = 0;
    size_t waiters = 0;
    for (const struct lead *lead = moment->leads; lead < moment->leads + moment->count; lead++) {
        const struct followed_thread *thread =
            lead->stack && !stack_was_sighted(lead->stack)
                ? roster_find(blockers->parts.roster, lead->stack->thread)
                : NULL;
        if (!thread)
            continue;
        if (lead->rank == LEAD_CERTAIN && !waiters)
            REGISTRY_EACH (const struct blocked_thread, other, &blockers->threads)
                waiters += has_moments(other);
        least = fmax(least, sampler_least_interval(blockers->parts.sampler, thread) *
                                (lead->rank == LEAD_CERTAIN ? fmax(1, sqrt((double)waiters)) : 1));
    }
    if (least)
        sampler_slow_down(blockers->parts.sampler, waiter, least);
}

void blockers_on_tick(struct blockers *blockers, const struct followed_thread *followed,
                      struct stack *stack)
{
    struct moments *moments = &stack->moments;
    double now = engine_now(blockers->parts.engine), age = now - stack->taken;
    if (!blockers->is_on || !stack->awaited.what || stack->has_ended ||
        stack->owner.verdict == REJECTED ||
        !is_worth_following(blockers, find(blockers, followed), stack))
        return;
    if (!moments->count || stack->owner.verdict == ACCEPTED || age < young_wait ||
        now > moments->items[moments->count - 1].time + age / moments_per_age) {
        moments_thin(moments, stack->owner.weight,
                     &sampler_stacks(blockers->parts.sampler)->schedule.random);
        struct moment *moment = APPEND(moments->items, moments->count);
        moment->time = now;
        leads_add(&blockers->finder, moment, stack, stack);
        slow_down(blockers, followed, moment);
    }
    moments_extend(moments, stack->owner.granted);
}

typedef void lead_visitor(struct blockers *blockers, struct stack *first, struct moment *moment,
                          size_t lead);

/* For each of the moments that wait for the stack. */
static void visit_leads_to(struct blockers *blockers, const struct stack *stack,
                           lead_visitor *visit)
{
    REGISTRY_EACH (struct blocked_thread, thread, &blockers->threads) {
        for (size_t i = 0; i < thread->wait_count; i++) {
            struct moments *moments = &thread->waits[i]->moments;
            for (size_t back = 1; back <= moments->count && back <= RECENT_MOMENTS; back++) {
                struct moment *moment = &moments->items[moments->count - back];
                size_t lead = 0;
                while (lead < moment->count && moment->leads[lead].stack != stack)
                    lead++;
                if (lead == moment->count)
                    break;
                visit(blockers, thread->waits[i], moment, lead);
            }
        }
    }
}

/* It may have let go of the lock before it stopped, and would then be blamed for what it did next.
 */
static void check_owner(struct blockers *blockers, struct stack *first, struct moment *moment,
                        size_t index)
{
    (void)first;
    const struct stack *stack = moment->leads[index].stack;
    for (struct lead *lead = &moment->leads[index]; lead < moment->leads + moment->count; lead++) {
        if (lead->stack == stack && lead->rank == LEAD_CERTAIN &&
            lead->waiter->awaited.what == AWAITS_OWNER &&
            !leads_is_owner(&blockers->finder, lead->waiter, lead->tid))
            lead->pid = 0;
    }
}

static void follow_on(struct blockers *blockers, struct stack *first, struct moment *moment,
                      size_t lead)
{
    leads_add(&blockers->finder, moment, first, moment->leads[lead].stack);
}

bool blockers_on_pause(struct blockers *blockers, const struct followed_thread *thread,
                       const struct engine_event *pause)
{
    struct stack *stack = sightings_pending(blockers->finder.sightings, thread);
    if (!stack)
        return false;
    if (!sightings_take(blockers->finder.sightings, thread, pause)) {
        sightings_forget(blockers->finder.sightings, thread);
        return false;
    }
    find(blockers, thread)->was_paused = true;
    end_unwatched(find(blockers, thread));
    visit_leads_to(blockers, stack, check_owner);
    if (stack->will_wait_on)
        watch(blockers, thread, pause, stack);
    return true;
}

void blockers_after_pause(struct blockers *blockers, const struct followed_thread *thread,
                          bool was_held)
{
    struct stack *stack = sightings_pending(blockers->finder.sightings, thread);
    if (!was_held) {
        blockers_forget(blockers, thread);
        return;
    }
    sightings_complete(blockers->finder.sightings, thread);
    leads_classify(&blockers->finder, thread, stack);
    if (stack->awaited.what)
        visit_leads_to(blockers, stack, follow_on);
}

void blockers_on_miss(struct blockers *blockers, const struct followed_thread *thread)
{
    if (sightings_pending(blockers->finder.sightings, thread))
        sightings_retry(blockers->finder.sightings, thread);
}
