#include "analysis/narrowing.h"

#include <stdlib.h>

#include "analysis/mine.h"
#include "analysis/pattern.h"
#include "base/duration.h"
#include "base/text.h"
#include "profile/names.h"

static bool is_of_thread(const struct sample *sample, const void *pattern)
{
    return thread_matches(pattern, sample->tid, sample->thread);
}

static bool is_slower(const struct sample *sample, const void *seconds)
{
    return sample->call_seconds > *(const double *)seconds;
}

static bool matches(const struct sample *sample, const void *pattern)
{
    return pattern_match(pattern, sample) != NULL;
}

static char *describe(const struct narrowing *narrowing)
{
    struct text text = {0};
    if (narrowing->thread)
        text_printf(&text, "thread %s", narrowing->thread);
    if (narrowing->slower_than)
        text_printf(&text, "%sslower than %s", text.length ? ", " : "",
                    format_duration(narrowing->slower_than).text);
    for (size_t i = 0; i < narrowing->step_count; i++)
        text_printf(&text, "%s%s %s", text.length ? ", " : "",
                    narrowing->steps[i].keep ? "only" : "exclude", narrowing->steps[i].pattern);
    return text.length ? text_release(&text) : NULL;
}

void narrowing_select(const struct narrowing *narrowing, const struct profile *profile,
                      struct selection *selection)
{
    selection_init(selection, profile);
    selection->mine = places_that_are_mine(profile, narrowing->mine, narrowing->mine_count);
    selection->narrowed_by = describe(narrowing);
    if (narrowing->thread)
        selection_narrow(selection, true, is_of_thread, narrowing->thread);
    if (narrowing->slower_than)
        selection_narrow(selection, true, is_slower, &narrowing->slower_than);
    for (size_t i = 0; i < narrowing->step_count; i++) {
        struct pattern pattern;
        pattern_init(&pattern, profile, narrowing->steps[i].pattern);
        selection_narrow(selection, narrowing->steps[i].keep, matches, &pattern);
        pattern_deinit(&pattern);
    }
}

void narrowing_deinit(struct narrowing *narrowing)
{
    free(narrowing->steps);
    free(narrowing->mine);
    *narrowing = (struct narrowing){0};
}
