#include "record/judge.h"

#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/escape.h"

enum { MOST_WAITING = 400, MOST_WAITING_BYTES = 16 << 20 };

struct hearing {
    struct stack *stack;
    struct match match;
    struct hearing *next;
};

struct judge {
    struct decoder *decoder;
    struct stacks *stacks;
    pthread_t thread;
    _Atomic pid_t tid;
    pthread_mutex_t lock;
    pthread_cond_t changed;
    /* One queue: decided up to `undecided`, which the judge's thread moves on. */
    struct hearing *oldest, *undecided, **end;
    bool closing;
};

static void *hear_all(void *context)
{
    struct judge *judge = context;
    judge->tid = gettid();
    use_utf8();
    cpu_run_in_background(0);
    pthread_mutex_lock(&judge->lock);
    while (!judge->closing) {
        struct hearing *hearing = judge->undecided;
        if (!hearing) {
            pthread_cond_wait(&judge->changed, &judge->lock);
            continue;
        }
        pthread_mutex_unlock(&judge->lock);
        if (!hearing->stack->abandoned)
            hearing->match = decoder_find_scope(judge->decoder, &hearing->stack->capture);
        pthread_mutex_lock(&judge->lock);
        judge->undecided = hearing->next;
        pthread_cond_broadcast(&judge->changed);
    }
    pthread_mutex_unlock(&judge->lock);
    return NULL;
}

struct judge *judge_create(struct decoder *decoder, struct stacks *stacks)
{
    struct judge *judge = xcalloc(1, sizeof *judge);
    judge->decoder = decoder;
    judge->stacks = stacks;
    judge->end = &judge->oldest;
    pthread_mutex_init(&judge->lock, NULL);
    pthread_cond_init(&judge->changed, NULL);
    if (pthread_create(&judge->thread, NULL, hear_all, judge) == 0)
        return judge;
    free(judge);
    return NULL;
}

void judge_destroy(struct judge *judge)
{
    if (!judge)
        return;
    judge_collect(judge, true);
    pthread_mutex_lock(&judge->lock);
    judge->closing = true;
    pthread_cond_broadcast(&judge->changed);
    pthread_mutex_unlock(&judge->lock);
    pthread_join(judge->thread, NULL);
    pthread_cond_destroy(&judge->changed);
    pthread_mutex_destroy(&judge->lock);
    free(judge);
}

void judge_submit(struct judge *judge, struct stack *stack)
{
    struct hearing *hearing = xcalloc(1, sizeof *hearing);
    hearing->stack = stack;
    stack->users++;
    stack->being_judged = true;
    pthread_mutex_lock(&judge->lock);
    *judge->end = hearing;
    judge->end = &hearing->next;
    if (!judge->undecided)
        judge->undecided = hearing;
    pthread_cond_broadcast(&judge->changed);
    pthread_mutex_unlock(&judge->lock);
}

void judge_collect(struct judge *judge, bool wait)
{
    pthread_mutex_lock(&judge->lock);
    while (judge->oldest && (wait || judge->oldest != judge->undecided)) {
        struct hearing *hearing = judge->oldest;
        if (hearing == judge->undecided) {
            pthread_cond_wait(&judge->changed, &judge->lock);
            continue;
        }
        if (!(judge->oldest = hearing->next))
            judge->end = &judge->oldest;
        struct stack *stack = hearing->stack;
        stack->users--;
        stack->being_judged = false;
        stack->match = hearing->match;
        stacks_judge(judge->stacks, stack, hearing->match.frames ? ACCEPTED : REJECTED);
        stacks_tidy(judge->stacks);
        free(hearing);
    }
    pthread_mutex_unlock(&judge->lock);
}

/* Only the caller's thread changes the links, so it can follow them without the lock. */
bool judge_is_swamped(const struct judge *judge)
{
    size_t count = 0, bytes = 0;
    for (const struct hearing *hearing = judge->oldest; hearing; hearing = hearing->next) {
        count += !hearing->stack->abandoned;
        bytes += hearing->stack->abandoned ? 0 : hearing->stack->capture.copy->size;
    }
    return count > MOST_WAITING || bytes > MOST_WAITING_BYTES;
}

void judge_follow_plan(const struct judge *judge, const struct cpu_plan *plan)
{
    pid_t helpers[] = {judge->tid, decoder_pid(judge->decoder)};
    for (size_t i = 0; i < COUNT_OF(helpers); i++)
        if (helpers[i])
            cpu_plan_apply(plan, helpers[i]);
}
