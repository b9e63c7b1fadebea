/* Fills a stack from a paused thread: its capture, its wait and whose it is. Under the filter it
 * also decides whether the stack is in scope. As little as possible is done while the thread is
 * held. */
#pragma once

#include "record/facts.h"
#include "record/stacks.h"
#include "record/toolkit.h"
#include "scope/scope.h"

struct taker;

struct taker *taker_create(const struct record_options *options, const struct toolkit *toolkit,
                           struct scoping *scope);
void taker_destroy(struct taker *taker);

/* While the thread is held. Fails if that gives no sample. */
bool taker_take(struct taker *taker, const struct followed_thread *thread,
                const struct engine_event *pause, bool filters, struct stack *stack);
/* Once it runs again. Returns whether the stack passes the filter, if there is one. */
bool taker_complete(struct taker *taker, const struct followed_thread *thread, bool filters,
                    struct stack *stack);

struct unjudged_stacks taker_unjudged(const struct taker *taker);
/* As taker_take, for a thread that another waits for. GDB is not asked while it is held. */
bool taker_take_other(struct taker *taker, const struct followed_thread *thread,
                      const struct engine_event *pause, struct stack *stack);
