/* A line of progress on a terminal. It has the bottom row to itself, so that the program's own
 * output scrolls above it undisturbed. */
#pragma once

#include <stdbool.h>

struct progress {
    bool enabled;
    int reserved_row; /* or 0 */
    double last_shown;
};

void progress_init(struct progress *progress, bool wanted);
void progress_show(struct progress *progress, const char *line);
/* Gives the row back, until the next show. */
void progress_hide(struct progress *progress);
