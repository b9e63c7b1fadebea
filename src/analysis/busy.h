/* Without -f, much of the threads' time is spent waiting for each other or for work. */
#pragma once

#include "analysis/selection.h"

/* Fills `busy` with the samples that are in no such wait. It gets all of them if the profile has a
 * scope or one thread, if the user has narrowed it, or if hardly any would be left. */
void select_busy(struct selection *busy, const struct selection *selection);
