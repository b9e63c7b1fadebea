#include "cli/reading.h"

#include <stdlib.h>

#include "analysis/merge.h"
#include "base/duration.h"
#include "base/escape.h"
#include "profile/file.h"

static bool load(const struct settings *settings, struct profile *profile, struct error *error)
{
    size_t count = settings->operand_count, loaded = 0;
    if (count < 2)
        return profile_load(profile, count ? settings->operands[0] : DEFAULT_PROFILE, error);
    AUTO_FREE struct profile *parts = xcalloc(count, sizeof *parts);
    while (loaded < count && profile_load(&parts[loaded], settings->operands[loaded], error))
        loaded++;
    bool merged =
        loaded == count &&
        merge_profiles(profile, parts, (const char *const *)settings->operands, count, error);
    for (size_t i = 0; i < count; i++)
        profile_deinit(&parts[i]);
    return merged;
}

static bool narrow(const struct settings *settings, struct profile *profile,
                   struct selection *selection, struct error *error)
{
    if (settings->slower_than && profile->scope.method != SCOPE_BREAKPOINT)
        return fail(error, "--slower-than needs call times, and this profile has none. Record with "
                           "-f and --scope breakpoint.");
    if (settings->thread) {
        selection_only_thread(selection, settings->thread);
        if (!selection->n)
            profile_warn(profile, "no sample is of a thread called %s.", settings->thread);
    }
    if (settings->slower_than && selection->n) {
        selection_only_slower_than(selection, settings->slower_than);
        if (!selection->n)
            profile_warn(profile, "no sample is of a call that took longer than %s.",
                         format_duration(settings->slower_than).text);
    }
    return true;
}

bool load_and_select(const struct settings *settings, struct profile *profile,
                     struct selection *selection)
{
    AUTO_ERROR struct error error = {0};
    profile_init(profile);
    bool loaded = load(settings, profile, &error);
    selection_init(selection, profile);
    if (loaded && narrow(settings, profile, selection, &error))
        return true;
    complain("%s", error.message);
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
