/* Finds the names closest to a mistyped one. */
#pragma once

#include <stddef.h>

struct suggestions {
    const char *typed;
    char *names[3];
    size_t distances[3], count;
};

void suggestions_consider(struct suggestions *suggestions, const char *name);
/* " Did you mean a, b or c?", or "" if nothing was close. Frees the names; the caller frees this.
 */
char *suggestions_finish(struct suggestions *suggestions);
