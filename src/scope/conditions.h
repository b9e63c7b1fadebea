/* --if and --label: evaluates them as a call begins, or the label within one. */
#pragma once

#include "capture/reader.h"
#include "scope/calls.h"

struct conditions;

/* When GDB may be asked for a label. */
enum asking { ASK_NOT, ASK_TO_LEARN, ASK_IF_NEEDED };

/* Either expression may be NULL. They and the reader must outlive it. */
struct conditions *conditions_create(struct reader *reader, const char *condition,
                                     const char *label);
void conditions_destroy(struct conditions *conditions);

/* Whether the call counts. The label is GDB's text of the value, for the caller to free, or NULL.
 * `problem` is set if an expression is wrong, and not if GDB merely failed to answer. */
bool conditions_choose(struct conditions *conditions, const struct call_entry *entry, char **label,
                       struct error *problem);

/* Reads the label in a frame, whose registers `stop` has. Returns false, having done nothing, if
 * that would need GDB and it may not be asked. */
bool conditions_label_within(struct conditions *conditions, const struct followed_thread *thread,
                             const struct engine_event *stop, enum asking asking, char **label,
                             struct error *problem);
