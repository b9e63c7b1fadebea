/* Follows each thread into a function or region, and out again. The outermost call counts.
 *
 * A site at the function's first instruction begins a call, and one of the thread's own at the
 * return address ends it, so tail calls need no care. Guards see exceptions, longjmp and exits.
 * Whatever they miss is noticed at the next stop, when the call's frame has gone. */
#pragma once

#include "scope/sites.h"

enum call_event_kind {
    CALL_ENTERED,
    CALL_PASSED_OVER, /* it would have been, but for the condition */
    CALL_LEFT,
    CALL_CUT_SHORT,    /* it will not be seen to reach its end */
    CALL_LOST,         /* it ended at some time before this */
    CALL_HELD,         /* a site stopped the thread, and it was none of those */
    CALL_INLINED,      /* the function was entered without a call, so its end cannot be known */
    CALL_UNFOLLOWABLE, /* a site cannot go in at its entry or its return address */
};

struct call_event {
    enum call_event_kind kind;
    const struct followed_thread *thread;
    double stopped, resumed;
    size_t sought;
    const char *label; /* the value of the expression, or NULL */
};

/* A call that is about to begin, with the thread held where its arguments have their names. */
struct call_entry {
    const struct followed_thread *thread;
    const struct engine_event *stop;
    enum place_kind kind;
    uint64_t arguments[CALL_ARGUMENTS];
};

struct calls_hooks {
    void *context;
    void (*report)(void *context, const struct call_event *event);
    bool (*is_in_module)(void *context, const struct followed_thread *thread, uint64_t address);
    void (*want_guards)(void *context, const struct followed_thread *thread);
    void (*note_idle_guard)(void *context, const struct followed_thread *thread,
                            bool any_thread_is_in_call);
    /* These two may be NULL. The first tells whether the call counts; we free the label. The second
     * may keep the thread held, until calls_enter_kept. */
    bool (*choose)(void *context, const struct call_entry *entry, char **label);
    bool (*keep)(void *context, const struct followed_thread *thread);
};

struct calls;

struct calls *calls_create(struct engine *engine, bool is_region, struct calls_hooks hooks);
void calls_destroy(struct calls *calls);

/* Resumes the thread, unless it is kept. A clone is ended where its call ends. */
void calls_on_hit(struct calls *calls, const struct followed_thread *thread,
                  const struct engine_event *hit, const struct site_meaning *meaning);
/* Whether a paused thread is to be sampled. If not, it has been resumed. `return_address` is that
 * of its call, or 0 for a region or a thread that is on some other stack. */
bool calls_on_pause(struct calls *calls, const struct followed_thread *thread,
                    const struct engine_event *pause, uint64_t *return_address);
void calls_on_thread_end(struct calls *calls, const struct followed_thread *thread,
                         const struct engine_event *end);
/* The sites have been out since `time`. */
void calls_on_lapse(struct calls *calls, double time);
/* Drops the calls in progress without an event, once their sites have been removed. */
void calls_forget(struct calls *calls);

/* Begins the call that `kept` was kept at, in a held clone of it or in that thread itself. */
void calls_enter_kept(struct calls *calls, const struct followed_thread *kept,
                      const struct followed_thread *thread);
