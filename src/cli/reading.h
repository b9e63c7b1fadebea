/* What `report` and `review` share. */
#pragma once

#include "analysis/selection.h"
#include "cli/options.h"

enum { SAMPLES_SHOWN = 3 };

/* Loads and merges the files, and narrows as the options say. Complains if that fails. Either way,
 * the caller deinits both. */
bool load_and_select(const struct settings *settings, struct profile *profile,
                     struct selection *selection);

/* The command that reviews these files. The caller frees it. */
char *review_command_for(char *const files[], size_t count);
