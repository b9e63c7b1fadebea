/* Which code is the user's own. */
#pragma once

#include "profile/profile.h"

/* A flag for each place, by its number; the caller frees them. Without paths, the user's code is
 * the executable's and that of the library with the function in scope, less system headers. */
bool *places_that_are_mine(const struct profile *profile, const char *const paths[],
                           size_t path_count);

/* Whether the path is, or names a folder above, the source or module of some place. */
bool path_has_code(const struct profile *profile, const char *path);
