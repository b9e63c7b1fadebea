#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <readline/readline.h>

#include "analysis/short_name.h"
#include "base/escape.h"
#include "export/export.h"
#include "review/session.h"

/* Readline's callbacks take no context. */
static const struct session *current;
static struct map candidates;
static size_t handed_out;

static void offer(const char *typed, const char *prefix, const char *name)
{
    AUTO_FREE char *whole = name ? xasprintf("%s%s", prefix, name) : NULL;
    AUTO_FREE char *safe = whole && starts_with(whole, typed) ? escape_for_terminal(whole) : NULL;
    if (safe)
        map_add(&candidates, safe, strlen(safe));
}

/* Without template arguments, and from each scope on, which is how a function may be typed. */
static void offer_function(const char *typed, const char *prefix, const char *function)
{
    AUTO_FREE char *name = short_name_without_arguments(function);
    for (char *empty; (empty = strstr(name, "<>"));)
        memmove(empty, empty + 2, strlen(empty + 2) + 1);
    for (const char *start = name; start;
         start = *typed && strstr(start, "::") ? strstr(start, "::") + 2 : NULL)
        offer(typed, prefix, start);
}

static void offer_names(const char *typed, bool code, bool tags)
{
    const struct profile *profile = current->profile;
    for (size_t i = 0; code && i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        offer_function(typed, starts_with(typed, "fn:") ? "fn:" : "", place->function);
        offer(typed, starts_with(typed, "line:") ? "line:" : "",
              place->file ? path_basename(place->file) : NULL);
    }
    for (size_t i = 0; tags && i < profile->tag_count; i++) {
        const char *name = profile->tags[i].name;
        AUTO_FREE char *quoted = !code && strchr(name, ' ') ? xasprintf("\"%s\"", name) : NULL;
        offer(typed, starts_with(typed, "tag:") ? "tag:" : "", quoted ? quoted : name);
    }
}

static char *next_candidate(const char *typed, int state)
{
    (void)typed;
    handed_out = state ? handed_out : 0;
    return handed_out < candidates.count ? xstrdup(candidates.keys[handed_out++].bytes) : NULL;
}

static char **complete(const char *typed, int start, int end)
{
    (void)end;
    const char *rest = rl_line_buffer + strspn(rl_line_buffer, " \t");
    bool is_first_word = rest >= rl_line_buffer + start;
    AUTO_FREE char *command = take_word(&rest);
    bool is_tagging = same_string(command, "tag") || same_string(command, "untag");
    bool is_export = same_string(command, "export"),
         is_second_word = rest >= rl_line_buffer + start;
    if (!is_first_word && (same_string(command, "save") || (is_export && !is_second_word)))
        return NULL; /* readline then offers the files in the folder */
    rl_attempted_completion_over = 1;
    if (is_first_word || same_string(command, "help"))
        for (size_t i = 0; i < command_count; i++)
            offer(typed, "", commands[i].name);
    else if (is_export)
        for (size_t i = 0; i < export_format_count; i++)
            offer(typed, "", export_formats[i].name);
    else
        offer_names(typed, !is_tagging || !is_second_word,
                    is_tagging || same_string(command, "only") || same_string(command, "exclude"));
    char **matches = rl_completion_matches(typed, next_candidate);
    map_deinit(&candidates);
    return matches;
}

void completion_enable(const struct session *session)
{
    static char word_breaks[] = " \t";
    current = session;
    rl_completer_word_break_characters = word_breaks;
    rl_attempted_completion_function = complete;
}
