/* Patterns, which choose samples (docs/reports.md). */
#pragma once

#include "profile/profile.h"

struct pattern {
    const struct profile *profile;
    const char *typed, *text; /* with and without its prefix */
    unsigned kinds;
    bool is_glob, only_in_scope, is_of_blockers;
    const char *
        *at_place; /* by a place's number: what matched there. NULL if nothing did anywhere */
};

/* `typed` must outlive the pattern. */
void pattern_init(struct pattern *pattern, const struct profile *profile, const char *typed);
void pattern_deinit(struct pattern *pattern);

/* The name of what matched, outermost first, or NULL. */
const char *pattern_match(const struct pattern *pattern, const struct sample *sample);

/* NULL if some sample matches, or else a message with close names. The caller frees it. */
char *pattern_complaint(const struct pattern *pattern);

/* Whether a place is in the function, file, or FILE:LINE of that name. */
bool place_is_called(const struct place *place, const char *name);
