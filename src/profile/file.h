/* The profile as an XML file; docs/profile-format.md describes it. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "profile/profile.h"

#define DEFAULT_PROFILE "midstride.xml"

enum { PROFILE_FORMAT = 1, PROFILE_MAX_SAMPLES = 100000000 };

void profile_write(const struct profile *profile, FILE *stream);
/* Whole or not at all, with mode 0600. With `keep_old`, a file already there becomes PATH.old. */
bool profile_save(const struct profile *profile, const char *path, bool keep_old,
                  struct error *error);

/* Fills an empty profile, which the caller deinits even after a failure. A file that was cut
 * short gives its whole samples and a warning. `name` is for messages. */
bool profile_read(struct profile *profile, FILE *stream, const char *name, struct error *error);
