/* --loop-call: while the program waits at a call's entry, one clone of it after another makes the
 * call. Then the program makes it itself. */
#pragma once

#include "scope/calls.h"

enum repeat_news {
    REPEAT_BEGUN,
    REPEAT_REFUSED, /* the program has several threads, and a clone would have only one */
    REPEAT_BROKEN_OFF,
};

struct repeat;

struct repeat *repeat_create(struct engine *engine, struct calls *calls, uint64_t times,
                             void (*tell)(void *context, enum repeat_news news), void *context);
/* Only once the engine has been released. */
void repeat_destroy(struct repeat *repeat);

/* At a call's entry. Returns whether the thread is to be kept there. */
bool repeat_keeps(struct repeat *repeat, const struct followed_thread *thread);
/* Starts the next clone, or the program's own call, if either is due. */
void repeat_go_on(struct repeat *repeat, bool is_to_end);
/* With its sites in. */
void repeat_on_clone(struct repeat *repeat, const struct followed_thread *thread);
void repeat_on_thread_end(struct repeat *repeat, const struct followed_thread *thread);
/* The engine has resumed the program by itself. */
void repeat_on_lapse(struct repeat *repeat);
