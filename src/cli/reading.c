#include "cli/reading.h"

#include <stdlib.h>
#include <string.h>

#include "analysis/merge.h"
#include "analysis/mine.h"
#include "analysis/pattern.h"
#include "analysis/timed_calls.h"
#include "base/duration.h"
#include "base/escape.h"
#include "base/output_file.h"
#include "import/import.h"
#include "profile/file.h"

static bool load(char *const files[], size_t count, struct profile *profile, struct error *error)
{
    size_t loaded = 0;
    if (count < 2)
        return import_file(profile, count ? files[0] : DEFAULT_PROFILE, error);
    AUTO_FREE struct profile *parts = xcalloc(count, sizeof *parts);
    while (loaded < count && import_file(&parts[loaded], files[loaded], error))
        loaded++;
    bool merged =
        loaded == count && merge_profiles(profile, parts, (const char *const *)files, count, error);
    struct map named = {0};
    for (size_t i = 0; i < count; i++) {
        size_t distinct = named.count;
        if (map_add(&named, files[i], strlen(files[i])) < distinct)
            profile_warn(profile, "%s is named twice, so its samples count twice.", files[i]);
        profile_deinit(&parts[i]);
    }
    map_deinit(&named);
    return merged;
}

bool reading_init(struct reading *reading, const struct settings *settings, struct error *error)
{
    *reading = (struct reading){0};
    struct narrowing *narrowing = &reading->narrowing;
    for (size_t i = 0; i < settings->only.count; i++)
        *APPEND(narrowing->steps, narrowing->step_count) =
            (struct narrowing_step){settings->only.items[i], true};
    for (size_t i = 0; i < settings->exclude.count; i++)
        *APPEND(narrowing->steps, narrowing->step_count) =
            (struct narrowing_step){settings->exclude.items[i], false};
    for (size_t i = 0; i < settings->mine.count; i++)
        *APPEND(narrowing->mine, narrowing->mine_count) = settings->mine.items[i];
    prompts_init(&reading->prompts);
    for (size_t i = 0; i < settings->prompts.count; i++)
        if (!prompts_add_file(&reading->prompts, settings->prompts.items[i], error))
            return false;
    return true;
}

void reading_deinit(struct reading *reading)
{
    profile_deinit(&reading->profile);
    narrowing_deinit(&reading->narrowing);
    prompts_deinit(&reading->prompts);
}

bool reading_load(struct reading *reading, const struct settings *settings, char *const files[],
                  size_t count)
{
    AUTO_ERROR struct error error = {0};
    bool loaded =
        reading_init(reading, settings, &error) && load(files, count, &reading->profile, &error);
    if (loaded && settings->slower_than && !reading->profile.scope.following)
        loaded = fail(&error, "--slower-than needs call times, and this profile has none. Record "
                              "with -f and --scope breakpoint.");
    reading->narrowing.thread = settings->thread;
    reading->narrowing.slower_than = settings->slower_than;
    if (!loaded)
        complain("%s", error.message);
    return loaded;
}

static void check_pattern(const struct profile *profile, const char *typed,
                          void (*warn)(void *context, const char *warning), void *context)
{
    struct pattern pattern;
    pattern_init(&pattern, profile, typed);
    AUTO_FREE char *complaint = pattern_complaint(&pattern);
    if (complaint)
        warn(context, complaint);
    pattern_deinit(&pattern);
}

void reading_check_narrowing(const struct reading *reading,
                             void (*warn)(void *context, const char *warning), void *context)
{
    const struct narrowing *narrowing = &reading->narrowing;
    AUTO_FREE char *thread = narrowing->thread ? xasprintf("thread:%s", narrowing->thread) : NULL;
    if (thread)
        check_pattern(&reading->profile, thread, warn, context);
    for (size_t i = 0; i < narrowing->step_count; i++)
        check_pattern(&reading->profile, narrowing->steps[i].pattern, warn, context);
    for (size_t i = 0; i < narrowing->mine_count; i++) {
        AUTO_FREE char *warning =
            xasprintf("no sampled source or module is under --mine %s.", narrowing->mine[i]);
        if (!path_has_code(&reading->profile, narrowing->mine[i]))
            warn(context, warning);
    }
    double longest = longest_call(&reading->profile);
    AUTO_FREE char *none_slower =
        xasprintf("no call%s took longer than --slower-than; the longest took %s.",
                  reading->profile.scope.has_every_call ? "" : " that was timed",
                  format_duration(longest).text);
    if (narrowing->slower_than && narrowing->slower_than >= longest)
        warn(context, none_slower);
}

static void add_warning(void *profile, const char *warning)
{
    profile_warn(profile, "%s", warning);
}

void reading_warn_of_narrowing(struct reading *reading)
{
    reading_check_narrowing(reading, add_warning, &reading->profile);
}

bool deliver(const char *path, void (*write)(FILE *stream, const void *context),
             const void *context)
{
    if (!path || same_string(path, "-")) {
        write(stdout, context);
        return true;
    }
    AUTO_ERROR struct error error = {0};
    struct output_file file;
    if (output_file_open(&file, path, 0600, &error)) {
        write(file.stream, context);
        if (output_file_commit(&file, true, &error))
            return true;
    }
    complain("%s. Choose another place with -o.", error.message);
    return false;
}

char *review_command_for(char *const files[], size_t count)
{
    enum { MOST_NAMED = 3 };
    struct text command = {0};
    text_add_string(&command, "midstride review");
    for (size_t i = 0;
         i < count && i < MOST_NAMED && !(count == 1 && same_string(files[0], DEFAULT_PROFILE));
         i++) {
        text_add_char(&command, ' ');
        add_shell_word(&command, files[i]);
    }
    text_add_string(&command, count > MOST_NAMED ? " ..." : "");
    return text_release(&command);
}
