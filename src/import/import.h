/* Reads a profile, or the stacks that another tool wrote (docs/imports.md), whichever it is. */
#pragma once

#include <stdio.h>

#include "base/error.h"
#include "profile/profile.h"

enum { IMPORT_MAX_BYTES = 1 << 30 };

/* Both fill an empty profile, which the caller deinits even after a failure. The path "-" is
 * standard input; `name` is for messages. */
bool import_file(struct profile *profile, const char *path, struct error *error);
bool import_stream(struct profile *profile, FILE *stream, const char *name, struct error *error);
