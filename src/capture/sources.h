/* The source lines that a profile keeps, so that it can be read anywhere. */
#pragma once

#include "capture/capture.h"
#include "profile/profile.h"

bool source_is_here(const struct capture_options *options, const char *path);
/* Those around each of the profile's places. */
void add_sources(struct profile *profile, const struct capture_options *options);
