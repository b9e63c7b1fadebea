#include <inttypes.h>
#include <stdlib.h>

#include "analysis/mine.h"
#include "analysis/pattern.h"
#include "base/number.h"
#include "review/session.h"
#include "views/views.h"

enum { USUAL_MORE = 100, MOST_MORE = 10000000 };

void select_again(struct session *session)
{
    selection_deinit(&session->selection);
    narrowing_select(session->narrowing, session->profile, &session->selection);
    free(session->order);
    session->order = selection_random_order(&session->selection);
    session->steps = session->level = 0;
    session->current = NULL;
}

static bool narrow(struct session *session, const char *typed, bool keep, struct error *error)
{
    struct narrowing *narrowing = session->narrowing;
    struct pattern pattern;
    pattern_init(&pattern, session->profile, typed);
    AUTO_FREE char *complaint = pattern_complaint(&pattern);
    pattern_deinit(&pattern);
    if (complaint)
        return fail(error, "%s Nothing was narrowed.", complaint);
    *APPEND(narrowing->steps, narrowing->step_count) =
        (struct narrowing_step){profile_intern(session->profile, typed), keep};
    select_again(session);
    page_line(&session->page, PLAIN,
              "%" PRIu64 " of %" PRIu64 " samples are left. `only` alone widens again.",
              session->selection.n, session->selection.whole_n);
    return true;
}

bool command_only(struct session *session, const char *arguments, struct error *error)
{
    if (*arguments)
        return narrow(session, arguments, true, error);
    session->narrowing->step_count = 0;
    session->narrowing->thread = NULL;
    session->narrowing->slower_than = 0;
    select_again(session);
    page_line(&session->page, PLAIN, "Back to all %" PRIu64 " samples.", session->selection.n);
    return true;
}

bool command_exclude(struct session *session, const char *arguments, struct error *error)
{
    return *arguments ? narrow(session, arguments, false, error)
                      : fail(error, "exclude takes a pattern, such as sys:fsync.");
}

bool command_mine(struct session *session, const char *arguments, struct error *error)
{
    struct narrowing *narrowing = session->narrowing;
    if (*arguments && !path_has_code(session->profile, arguments))
        return fail(error,
                    "no sampled source or module is under %s. `frame` shows a frame's paths.",
                    arguments);
    if (*arguments)
        *APPEND(narrowing->mine, narrowing->mine_count) =
            profile_intern(session->profile, arguments);
    else
        narrowing->mine_count = 0;
    free(session->selection.mine);
    session->selection.mine =
        places_that_are_mine(session->profile, narrowing->mine, narrowing->mine_count);
    AUTO_TEXT struct text paths = {0};
    for (size_t i = 0; i < narrowing->mine_count; i++)
        text_printf(&paths, "%s%s", i ? ", " : "", narrowing->mine[i]);
    page_wrap(&session->page, PLAIN, 2, "Your code is now: %s.",
              paths.length ? text_string(&paths) : "the executable's");
    return true;
}

bool command_more(struct session *session, const char *arguments, struct error *error)
{
    const struct review_options *options = session->options;
    uint64_t samples = USUAL_MORE;
    if (!options->more)
        return fail(error,
                    "more works after `run -i` or `attach -i`. Here, record again with -o, and "
                    "review both files.");
    if (*arguments && !(parse_unsigned(arguments, MOST_MORE, &samples) && samples))
        return fail(error, "more takes a number of samples, such as 100.");
    size_t warnings = session->profile->warning_count;
    prompt_close(session);
    bool worked = options->more(options->context, samples, error);
    prompt_open(session);
    select_again(session);
    view_summary(&session->page, &session->selection);
    view_warnings(&session->page, session->profile, warnings, true);
    session->unsaved = true;
    return worked && command_save(session, "", error);
}
