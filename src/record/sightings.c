#include "record/sightings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/registry.h"

enum { MOST_TRIES = 4 };

struct sighted_thread {
    struct stack *stack; /* or NULL */
    bool is_pending;
    enum { NO_SLEEPER, SLEEPER_IN_LINE, SLEEPER_ASKED } turn;
    unsigned tries;
    uint64_t turns; /* of one whose wait the engine cannot watch */
};

struct sightings {
    struct engine *engine;
    struct sampler *sampler;
    struct taker *taker;
    struct registry threads;
    /* Stacks are taken one by one, so a pool that was paused all at once would stand and wait. */
    size_t sleepers_asked, sleepers_in_line;
};

struct sightings *sightings_create(struct engine *engine, struct sampler *sampler,
                                   struct taker *taker)
{
    struct sightings *sightings = xcalloc(1, sizeof *sightings);
    *sightings = (struct sightings){engine, sampler, taker};
    return sightings;
}

void sightings_destroy(struct sightings *sightings)
{
    REGISTRY_EACH (struct sighted_thread, thread, &sightings->threads)
        free(thread);
    registry_deinit(&sightings->threads);
    free(sightings);
}

static struct sighted_thread *find(const struct sightings *sightings,
                                   const struct followed_thread *thread)
{
    return registry_find(&sightings->threads, thread->ref.number);
}

void sightings_add_thread(struct sightings *sightings, const struct followed_thread *thread)
{
    registry_add(&sightings->threads, thread->ref.number,
                 xcalloc(1, sizeof(struct sighted_thread)));
}

static void end_turn(struct sightings *sightings, struct sighted_thread *sighted)
{
    sightings->sleepers_asked -= sighted->turn == SLEEPER_ASKED;
    sightings->sleepers_in_line -= sighted->turn == SLEEPER_IN_LINE;
    sighted->turn = NO_SLEEPER;
}

static void drop(struct sightings *sightings, struct sighted_thread *sighted)
{
    end_turn(sightings, sighted);
    if (sighted->stack)
        sighted->stack->users--;
    *sighted = (struct sighted_thread){0};
}

static void ask_sleepers(struct sightings *sightings)
{
    REGISTRY_EACH (struct sighted_thread, sighted, &sightings->threads) {
        if (!sightings->sleepers_in_line || sightings->sleepers_asked)
            break;
        if (sighted->turn != SLEEPER_IN_LINE)
            continue;
        sighted->turn = SLEEPER_ASKED;
        sightings->sleepers_in_line--;
        sightings->sleepers_asked++;
        if (!engine_pause(sightings->engine, sighted->stack->thread))
            drop(sightings, sighted);
    }
}

void sightings_forget(struct sightings *sightings, const struct followed_thread *thread)
{
    drop(sightings, find(sightings, thread));
    ask_sleepers(sightings);
}

void sightings_remove_thread(struct sightings *sightings, const struct followed_thread *thread)
{
    sightings_forget(sightings, thread);
    free(registry_remove(&sightings->threads, thread->ref.number));
}

bool stack_was_sighted(const struct stack *stack)
{
    return stack->sample.tid != 0;
}

static bool still_serves(const struct sighted_thread *sighted, const struct followed_thread *thread,
                         double since)
{
    const struct stack *stack = sighted->stack;
    return sighted->is_pending || (stack->is_watched && !stack->has_ended) ||
           stack->taken > since ||
           (sighted->turns && sighted->turns == proc_thread_turns(thread->proc_id));
}

bool sightings_is_at_rest(const struct sightings *sightings, const struct followed_thread *thread)
{
    const struct stack *stack = find(sightings, thread)->stack;
    return stack && stack->is_watched && !stack->has_ended;
}

struct stack *sightings_get(struct sightings *sightings, const struct followed_thread *thread,
                            double since)
{
    struct sighted_thread *sighted = find(sightings, thread);
    struct thread_status status;
    if (sighted->stack && still_serves(sighted, thread, since))
        return sighted->stack;
    sightings_forget(sightings, thread);
    if (!sampler_can_afford(sightings->sampler, thread) ||
        !proc_thread_status(thread->proc_id, &status) || status.is_dying ||
        !strchr("RSDt", status.state) ||
        (status.state != 'S' && !engine_pause(sightings->engine, thread->ref)))
        return NULL;
    struct stacks *stacks = sampler_stacks(sightings->sampler);
    struct stack *stack = stacks_add(stacks, engine_now(sightings->engine));
    stacks_judge(stacks, stack, REJECTED);
    stack->thread = thread->ref;
    stack->was_in_disk_wait = status.state == 'D';
    snprintf(stack->thread_name, sizeof stack->thread_name, "%s", status.name);
    *sighted =
        (struct sighted_thread){stack, true, status.state == 'S' ? SLEEPER_IN_LINE : NO_SLEEPER};
    sightings->sleepers_in_line += status.state == 'S';
    ask_sleepers(sightings);
    return sighted->stack;
}

struct stack *sightings_pending(const struct sightings *sightings,
                                const struct followed_thread *thread)
{
    const struct sighted_thread *sighted = find(sightings, thread);
    return sighted->is_pending ? sighted->stack : NULL;
}

bool sightings_take(struct sightings *sightings, const struct followed_thread *thread,
                    const struct engine_event *pause)
{
    struct sighted_thread *sighted = find(sightings, thread);
    if (!taker_take_other(sightings->taker, thread, pause, sighted->stack))
        return false;
    if (sighted->stack->will_wait_on && !pause->can_be_watched)
        sighted->turns = proc_thread_turns(thread->proc_id);
    return true;
}

void sightings_complete(struct sightings *sightings, const struct followed_thread *thread)
{
    struct sighted_thread *sighted = find(sightings, thread);
    sighted->is_pending = false;
    end_turn(sightings, sighted);
    ask_sleepers(sightings);
    taker_complete(sightings->taker, thread, false, sighted->stack);
}

void sightings_retry(struct sightings *sightings, const struct followed_thread *thread)
{
    if (++find(sightings, thread)->tries == MOST_TRIES ||
        !engine_pause(sightings->engine, thread->ref))
        sightings_forget(sightings, thread);
}
