/* Finds the one place that best says where a selection's time goes. */
#pragma once

#include "analysis/selection.h"

struct culprit {
    struct selection samples; /* those that it is on; its totals are the whole selection's */
    uint64_t seen;
    const struct place *place; /* the user's own line where there is one; NULL without frames */
    const struct place *inner; /* the innermost named function that most of them are in, or NULL */
};

/* Follows the heaviest branch of the call tree for as long as it keeps most of the samples. */
void culprit_init(struct culprit *culprit, const struct selection *selection);
void culprit_deinit(struct culprit *culprit);
