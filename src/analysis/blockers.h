/* The blockers of a selection's samples, as selections of their own. */
#pragma once

#include "analysis/selection.h"

/* Its last step that has frames, or else its first; NULL without a blocker. That is where the time
 * went. A deadlock has no last step. */
const struct sample *root_blocker(const struct sample *sample);
bool is_in_deadlock(const struct sample *sample);

/* The root blockers that have frames, of the samples for which `test` holds, or of all. Its shares
 * are of the selection's own n. */
void select_blockers(struct selection *blockers, const struct selection *selection,
                     bool (*test)(const struct sample *sample, const void *context),
                     const void *context);

/* The samples with their blockers' frames on top, each step behind its marker. */
struct stacked {
    struct selection selection;
    struct arena arena;
};
void stacked_init(struct stacked *stacked, const struct selection *selection);
void stacked_deinit(struct stacked *stacked);
