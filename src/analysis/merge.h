/* Several profiles as one. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"

/* As the options that chose it. The caller frees it. */
char *describe_scope(const struct scope *scope);

/* Fills an empty profile. Each part is thinned to the widest interval among them, so that every
 * sample stands for the same time. Fails if their scopes differ. `names` are for messages. */
bool merge_profiles(struct profile *merged, const struct profile *parts, const char *const names[],
                    size_t count, struct error *error);

/* Adds a recording of the same scope that was made at the profile's own interval. Ids stay. */
void merge_more(struct profile *profile, const struct profile *more);
