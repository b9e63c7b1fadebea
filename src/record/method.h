/* Which calls to follow: the most exact way that the options allow and that fits the budget
 * (docs/method.md), and what may then be claimed of the figures. */
#pragma once

#include "engine/engine.h"
#include "record/call_log.h"

enum following first_following(const struct record_options *options,
                               const struct engine_abilities *can);
/* What to move to once the stops of `present` cost too much; the same if there is nothing. */
enum following cheaper_following(const struct record_options *options,
                                 const struct engine_abilities *can, enum following present);
bool reads_labels_within_calls(const struct record_options *options);

/* Sets the scope's method to go with it, and has the schedule look as often as it needs. */
void method_adopt(struct scope *scope, enum following following, struct schedule *schedule);
/* When the recording has ended, and before the trimming. */
void method_conclude(struct scope *scope, const struct schedule *schedule,
                     const struct call_facts *calls);
