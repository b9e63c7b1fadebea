#include <stdlib.h>
#include <string.h>

#include "analysis/pattern.h"
#include "analysis/tags.h"
#include "base/number.h"
#include "profile/file.h"
#include "review/session.h"
#include "views/views.h"

static bool choose_ids(const struct session *session, const char *list, bool *chosen,
                       struct error *error)
{
    AUTO_FREE char *words = xstrdup(list);
    char *rest = words;
    for (char *word; (word = strsep(&rest, " ,\t"));) {
        uint64_t first = 0, last = 0, count = session->profile->sample_count;
        char *dash = strchr(word, '-');
        if (!*word)
            continue;
        if (dash)
            *dash = '\0';
        if (!parse_unsigned(word, count, &first) ||
            !parse_unsigned(dash ? dash + 1 : word, count, &last) || !first || last < first)
            return fail(error, "the ids of samples go from 1 to %zu, as in: 3 7 10-12",
                        (size_t)count);
        memset(chosen + first - 1, true, last - first + 1);
    }
    return true;
}

static bool choose_matches(const struct session *session, const char *typed, bool *chosen,
                           struct error *error)
{
    struct pattern pattern;
    pattern_init(&pattern, session->profile, typed);
    AUTO_FREE char *complaint = pattern_complaint(&pattern);
    for (size_t i = 0; i < session->selection.count; i++)
        chosen[session->selection.samples[i]->id - 1] =
            pattern_match(&pattern, session->selection.samples[i]) != NULL;
    pattern_deinit(&pattern);
    return !complaint || fail(error, "%s", complaint);
}

static bool is_id_list(const char *text)
{
    return !text[strspn(text, "0123456789 ,-\t")];
}

static bool choose(const struct session *session, const char *which, bool *chosen,
                   struct error *error)
{
    if (*which)
        return is_id_list(which) ? choose_ids(session, which, chosen, error)
                                 : choose_matches(session, which, chosen, error);
    if (!session->current)
        return fail(error, "no sample is shown yet. Press Enter for one, or give ids or a pattern "
                           "after the tag's name.");
    return chosen[session->current->id - 1] = true;
}

static const struct tag *find_tag(const struct profile *profile, const char *name)
{
    for (size_t i = 0; i < profile->tag_count; i++)
        if (same_string(profile->tags[i].name, name))
            return &profile->tags[i];
    return NULL;
}

static const char *make_tag(struct session *session, const char *name, bool by_eye)
{
    bool is_new = !find_tag(session->profile, name);
    struct tag *tag = profile_tag(session->profile, name);
    tag->by_eye = by_eye && (is_new || tag->by_eye);
    session->unsaved = true;
    return tag->name;
}

bool command_tags(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    if (session->profile->tag_count)
        view_tags(&session->page, &session->selection);
    else
        page_line(&session->page, PLAIN,
                  "There are no tags yet. `walk` asks for them, and `tag NAME` gives one.");
    return true;
}

bool command_tag(struct session *session, const char *arguments, struct error *error)
{
    struct profile *profile = session->profile;
    AUTO_FREE char *name = take_word(&arguments);
    AUTO_FREE bool *chosen = xcalloc(profile->sample_count, sizeof *chosen);
    if (!*name)
        return fail(
            error,
            "tag takes a name, and may be followed by ids or a pattern: tag commit sys:fsync");
    if (!choose(session, arguments, chosen, error))
        return false;
    const char *tag = make_tag(session, name, is_id_list(arguments));
    for (size_t i = 0; i < profile->sample_count; i++)
        if (chosen[i])
            profile_set_tag(profile, &profile->samples[i], tag, true);
    return command_tags(session, "", error);
}

bool command_untag(struct session *session, const char *arguments, struct error *error)
{
    struct profile *profile = session->profile;
    AUTO_FREE char *name = take_word(&arguments);
    AUTO_FREE bool *chosen = xcalloc(profile->sample_count, sizeof *chosen);
    const struct tag *tag = find_tag(profile, name);
    bool everywhere =
        same_string(arguments, "all") ||
        (tag && !*arguments && !(session->current && sample_has_tag(session->current, tag->name)));
    if (!tag)
        return fail(error, "untag takes the name of a tag; `tags` lists them.");
    if (!everywhere && !choose(session, arguments, chosen, error))
        return false;
    bool is_left = false;
    for (size_t i = 0; i < profile->sample_count; i++) {
        if (everywhere || chosen[i])
            profile_set_tag(profile, &profile->samples[i], tag->name, false);
        is_left |= sample_has_tag(&profile->samples[i], tag->name);
    }
    size_t index = tag - profile->tags;
    if (!is_left)
        memmove(&profile->tags[index], tag + 1, (--profile->tag_count - index) * sizeof *tag);
    session->unsaved = true;
    return command_tags(session, "", error);
}

static void view_choices(const struct session *session)
{
    AUTO_TEXT struct text choices = {0};
    for (size_t i = 0; i < session->profile->tag_count; i++)
        text_printf(&choices, "  [%zu] %s", i + 1, session->profile->tags[i].name);
    page_wrap(&session->page, BOLD, 2, "%s%s", session->options->prompts->walk_question,
              text_string(&choices));
}

static void take_answer(struct session *session, const char *answer)
{
    struct profile *profile = session->profile;
    uint64_t number;
    if (parse_unsigned(answer, profile->tag_count, &number) && number)
        answer = profile->tags[number - 1].name;
    const char *tag = make_tag(session, answer, true);
    profile_set_tag(profile, &profile->samples[session->current->id - 1], tag, true);
    AUTO_FREE struct tag_count *counts = count_tags(&session->selection);
    for (const struct tag_count *count = counts; count < counts + profile->tag_count; count++) {
        if (count->tag->name == tag && count->seen >= 2) {
            view_estimate(&session->page,
                          selection_share(&session->selection, count->seen, count->of),
                          session->selection.has_speedups &&
                              session->selection.n == session->selection.whole_n);
            page_wrap(&session->page, ALERT, 0, "%s", session->options->prompts->walk_on_repeat);
        }
    }
}

static bool read_answer(struct session *session, char **answer)
{
    while (read_line(session, "> ", answer) == LINE_READ) {
        if (!same_string(*answer, "help") && !same_string(*answer, "?"))
            return true;
        page_wrap(&session->page, PLAIN, 0, "%s", session->options->prompts->walk_introduction);
        free(*answer);
        *answer = NULL;
    }
    return false;
}

bool command_walk(struct session *session, const char *arguments, struct error *error)
{
    if (!has_samples(session, error))
        return false;
    page_wrap(&session->page, PLAIN, 0, "%s", session->options->prompts->walk_introduction);
    /* A sample that was looked at and not asked about would count against every tag. */
    for (session->steps = 0; session->steps < session->selection.count;) {
        const struct sample *next = session->order[session->steps];
        bool was_looked_at = next->looked_at;
        if (was_looked_at && next->tag_count) {
            session->steps++;
            continue;
        }
        page_gap(&session->page);
        step_forward(session);
        view_choices(session);
        AUTO_FREE char *answer = NULL;
        if (!read_answer(session, &answer) || same_string(answer, "q") ||
            same_string(answer, "quit")) {
            session->profile->samples[next->id - 1].looked_at = was_looked_at;
            session->steps--;
            break;
        }
        if (*answer)
            take_answer(session, answer);
    }
    page_gap(&session->page);
    return command_tags(session, arguments, error);
}

bool command_save(struct session *session, const char *arguments, struct error *error)
{
    AUTO_FREE char *typed = take_path(arguments);
    const char *path = *typed ? profile_intern(session->profile, typed) : session->path;
    if (!path)
        return fail(error,
                    "these samples are not from one recorded profile, so name a file: save FILE");
    if (!profile_save(session->profile, path, true, error))
        return fail(error, "%s. Name another place: save FILE", error->message);
    session->path = path;
    session->unsaved = false;
    page_wrap(&session->page, PLAIN, 2, "Saved %s.", path);
    return true;
}

bool may_leave(struct session *session)
{
    if (session->unsaved && !session->at_terminal)
        complain("warning: the changes to the tags were not saved; `save` would keep them.");
    while (session->unsaved && session->at_terminal) {
        AUTO_FREE char *answer = NULL;
        AUTO_ERROR struct error error = {0};
        enum line_result result =
            read_line(session, "Save the tags before leaving? (y or n) ", &answer);
        if (result != LINE_READ || *answer == 'n' || *answer == 'N')
            return result != LINE_CANCELLED;
        if ((*answer == 'y' || *answer == 'Y') && !command_save(session, "", &error)) {
            complain("%s", error.message);
            return false;
        }
    }
    return true;
}
