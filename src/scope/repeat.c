#include "scope/repeat.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>

struct repeat {
    struct engine *engine;
    struct calls *calls;
    uint64_t clones_to_come;
    void (*tell)(void *context, enum repeat_news news);
    void *context;
    enum { AWAITING_CALL, BETWEEN_CLONES, CLONE_AT_WORK, OVER } state;
    const struct followed_thread *kept;
    pid_t clone; /* our own child, until it is reaped */
};

struct repeat *repeat_create(struct engine *engine, struct calls *calls, uint64_t times,
                             void (*tell)(void *context, enum repeat_news news), void *context)
{
    struct repeat *repeat = xcalloc(1, sizeof *repeat);
    *repeat = (struct repeat){engine, calls, times - 1, tell, context};
    return repeat;
}

static void reap(struct repeat *repeat)
{
    if (repeat->clone && kill(repeat->clone, SIGKILL) == 0)
        waitpid(repeat->clone, NULL, 0);
    repeat->clone = 0;
}

void repeat_destroy(struct repeat *repeat)
{
    if (repeat)
        reap(repeat);
    free(repeat);
}

bool repeat_keeps(struct repeat *repeat, const struct followed_thread *thread)
{
    if (repeat->state != AWAITING_CALL)
        return false;
    /* A new thread is announced only at its first stop, which may be yet to come. */
    bool is_alone = thread->process->thread_count == 1 &&
                    proc_status_number(thread->proc_id, "Threads", 10) <= 1;
    repeat->state = is_alone ? BETWEEN_CLONES : OVER;
    repeat->kept = thread;
    repeat->tell(repeat->context, is_alone ? REPEAT_BEGUN : REPEAT_REFUSED);
    return true;
}

void repeat_go_on(struct repeat *repeat, bool is_to_end)
{
    if (repeat->state == CLONE_AT_WORK)
        engine_extend_holds(repeat->engine);
    if (repeat->state != BETWEEN_CLONES)
        return;
    reap(repeat);
    if (repeat->clones_to_come && !is_to_end) {
        repeat->clones_to_come--;
        repeat->state = CLONE_AT_WORK;
        if (engine_clone(repeat->engine, repeat->kept->ref))
            return;
        repeat->tell(repeat->context, REPEAT_BROKEN_OFF);
    }
    repeat->state = OVER;
    calls_enter_kept(repeat->calls, repeat->kept, repeat->kept);
}

void repeat_on_clone(struct repeat *repeat, const struct followed_thread *thread)
{
    repeat->clone = thread->process->pid;
    if (repeat->state == CLONE_AT_WORK)
        calls_enter_kept(repeat->calls, repeat->kept, thread);
    else
        engine_kill_clone(repeat->engine, thread->process->ref);
}

void repeat_on_thread_end(struct repeat *repeat, const struct followed_thread *thread)
{
    if (repeat->state == AWAITING_CALL || repeat->state == OVER)
        return;
    if (thread == repeat->kept)
        repeat->state = OVER;
    else if (thread->process->pid == repeat->clone && thread->process->thread_count == 1)
        repeat->state = BETWEEN_CLONES;
}

void repeat_on_lapse(struct repeat *repeat)
{
    if (repeat->state == AWAITING_CALL || repeat->state == OVER)
        return;
    repeat->state = OVER;
    repeat->tell(repeat->context, REPEAT_BROKEN_OFF);
}
