/* What `run` and `attach` share. */
#pragma once

#include "cli/options.h"
#include "record/record.h"

/* Runs the command, or attaches if there are process ids. Returns the exit status. */
int record_and_report(const struct settings *settings, char **command, const pid_t *pids,
                      size_t pid_count);
