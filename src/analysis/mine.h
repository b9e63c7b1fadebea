/* Which code is the user's own. */
#pragma once

#include "profile/profile.h"

/* The executable's, and that of the module with the function in scope, less system headers. */
bool frame_is_mine(const struct profile *profile, const struct sample *sample, size_t level);
bool place_is_mine(const struct profile *profile, const struct place *place);
