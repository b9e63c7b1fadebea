/* What the commands that show a profile share. */
#pragma once

#include "analysis/narrowing.h"
#include "cli/options.h"
#include "hints/prompts.h"

struct reading {
    struct profile profile;
    struct narrowing narrowing;
    struct prompts prompts;
};

/* Reads the prompts and takes the options that narrow. The profile is empty. Deinit it even after
 * a failure. */
bool reading_init(struct reading *reading, const struct settings *settings, struct error *error);
void reading_deinit(struct reading *reading);

/* Also loads and merges the files. Complains if that fails. */
bool reading_load(struct reading *reading, const struct settings *settings, char *const files[],
                  size_t count);

/* Calls back for each option that chooses nothing, with a warning. */
void reading_check_narrowing(const struct reading *reading,
                             void (*warn)(void *context, const char *warning), void *context);

/* The same, into the profile's own warnings. */
void reading_warn_of_narrowing(struct reading *reading);

/* Has `write` write to the file, or to standard output if there is none. Complains if that fails.
 */
bool deliver(const char *path, void (*write)(FILE *stream, const void *context),
             const void *context);

/* The command that reviews these files. The caller frees it. */
char *review_command_for(char *const files[], size_t count);
