#include "record/moments.h"

#include <math.h>
#include <stdlib.h>

#include "record/stacks.h"

enum { SPARE_MOMENTS = 8 };

struct lead *moment_add(struct moment *moment, struct lead lead)
{
    struct lead *added = APPEND(moment->leads, moment->count);
    *added = lead;
    if (lead.stack)
        lead.stack->users++;
    return added;
}

void lead_drop_stack(struct lead *lead)
{
    if (lead->stack)
        lead->stack->users--;
    lead->stack = NULL;
}

static void moment_deinit(struct moment *moment)
{
    while (moment->count)
        lead_drop_stack(&moment->leads[--moment->count]);
    free(moment->leads);
}

static const struct lead *lead_from(const struct moment *moment, const struct stack *waiter)
{
    const struct lead *likely = NULL, *waker = NULL;
    for (const struct lead *lead = moment->leads; lead < moment->leads + moment->count; lead++) {
        if (lead->rank == LEAD_CERTAIN && lead->waiter == waiter)
            return lead->pid ? lead : NULL;
        if (lead->rank == LEAD_LIKELY && lead->waiter == waiter && !lead->turns)
            likely = lead;
        if (waiter->waker && lead->tid == waiter->waker && (!waker || !waker->stack))
            waker = lead;
    }
    return waiter->waker ? waker : likely;
}

static const char *relation_by_waking(const struct stack *waiter)
{
    enum awaiting what = waiter->awaited.what;
    return what == AWAITS_CHILD ? "child" : what == AWAITS_PEER ? "peer" : "waker";
}

static bool is_in_chain(const struct moment *chain, const struct stack *first, pid_t tid)
{
    for (size_t i = 0; i < chain->count; i++)
        if (chain->leads[i].tid == tid)
            return true;
    return first->sample.tid == tid;
}

/* A circle that is no deadlock ends before it closes: one of its waits has ended by other means. */
void moment_keep_chain(struct moment *moment, const struct stack *waiter)
{
    struct moment chain = {moment->time, moment->seconds, moment->weight};
    for (const struct stack *at = waiter; at && chain.count < MOST_BLOCKERS;) {
        const struct lead *found = lead_from(moment, at);
        if (!found ||
            (!found->is_deadlock && found->tid && is_in_chain(&chain, waiter, found->tid)))
            break;
        struct lead *step = moment_add(&chain, *found);
        if (found->waiter != at || found->rank == LEAD_POSSIBLE) {
            step->relation = relation_by_waking(at);
            step->is_deadlock = false;
        }
        step->rank = LEAD_CERTAIN;
        step->waiter = at;
        at = step->is_deadlock ? NULL : step->stack;
    }
    moment_deinit(moment);
    *moment = chain;
}

void moments_extend(struct moments *moments, double granted)
{
    if (!moments->count)
        return;
    moments->items[moments->count - 1].seconds += granted - moments->granted;
    moments->granted = granted;
}

/* The last stays, since it may yet get more ticks and leads. */
void moments_thin(struct moments *moments, unsigned ticks, struct random *random)
{
    while (moments->count > 2 * (size_t)ticks + SPARE_MOMENTS) {
        size_t kept = 0, next = 0;
        for (; next + 2 < moments->count; next += 2) {
            struct moment *pair = &moments->items[next];
            double seconds = pair[0].seconds + pair[1].seconds;
            size_t winner = random_uniform(random) * seconds >= pair[0].seconds;
            moment_deinit(&pair[!winner]);
            moments->items[kept] = pair[winner];
            moments->items[kept++].seconds = seconds;
        }
        while (next < moments->count)
            moments->items[kept++] = moments->items[next++];
        moments->count = kept;
    }
}

static bool have_same_chain(const struct moment *a, const struct moment *b)
{
    for (size_t i = 0; a->count == b->count && i < a->count; i++)
        if (a->leads[i].stack != b->leads[i].stack || a->leads[i].pid != b->leads[i].pid ||
            a->leads[i].tid != b->leads[i].tid)
            return false;
    return a->count == b->count;
}

unsigned moments_give_samples(struct moments *moments, const struct stack *waiter, unsigned samples,
                              struct random *random)
{
    double total = 0, so_far = 0, start = random_uniform(random);
    for (size_t i = 0; i < moments->count; i++)
        total += moments->items[i].seconds;
    size_t kept = 0;
    unsigned given = 0, most = 0;
    for (size_t i = 0; i < moments->count; i++) {
        struct moment moment = moments->items[i];
        so_far += moment.seconds;
        double reached =
            i + 1 < moments->count && total ? floor(samples * so_far / total + start) : samples;
        moment.weight = (unsigned)fmin(reached, samples) - given;
        given += moment.weight;
        most = moment.weight > most ? moment.weight : most;
        moment_keep_chain(&moment, waiter);
        if (moment.weight && !(kept && have_same_chain(&moments->items[kept - 1], &moment))) {
            moments->items[kept++] = moment;
            continue;
        }
        if (moment.weight)
            moments->items[kept - 1].weight += moment.weight;
        moment_deinit(&moment);
    }
    moments->count = kept;
    return most;
}

void moments_deinit(struct moments *moments)
{
    while (moments->count)
        moment_deinit(&moments->items[--moments->count]);
    free(moments->items);
    *moments = (struct moments){0};
}
