#include <inttypes.h>

#include "analysis/pattern.h"
#include "base/number.h"
#include "review/session.h"
#include "views/views.h"

enum { USUAL_ROWS = 20, TREE_ROWS = 40 };

/* [WORD] [N|all], in either order. The caller frees the word, which is NULL if there is none. */
static char *parse_rows(const char *arguments, size_t *rows)
{
    char *other = NULL;
    for (uint64_t number; *arguments;) {
        AUTO_FREE char *word = take_word(&arguments);
        if (same_string(word, "all"))
            *rows = ALL_ROWS;
        else if (parse_unsigned(word, UINT32_MAX, &number))
            *rows = number;
        else if (!other)
            other = xstrdup(word);
    }
    return other;
}

static bool show_rows(struct session *session, const char *arguments, struct error *error,
                      size_t rows,
                      void (*view)(const struct page *, const struct selection *, size_t))
{
    AUTO_FREE char *word = parse_rows(arguments, &rows);
    if (word)
        return fail(error, "%s is neither a number of rows nor `all`.", word);
    view(&session->page, &session->selection, rows);
    return true;
}

static bool show_ranks(struct session *session, const char *arguments, struct error *error,
                       void (*view)(const struct page *, const struct selection *, bool, size_t))
{
    size_t rows = USUAL_ROWS;
    AUTO_FREE char *word = parse_rows(arguments, &rows);
    if (word && !same_string(word, "self"))
        return fail(error, "%s is not `self`, `all` or a number of rows.", word);
    view(&session->page, &session->selection, word != NULL, rows);
    return true;
}

/* Without a name, the function of the current frame. */
static bool show_code(struct session *session, const char *name, struct error *error,
                      bool (*view)(const struct page *, const struct selection *, const char *))
{
    if (!*name && session->current && session->current->frame_count)
        name = session->current->frames[session->level].place->function;
    if (!*name)
        return fail(error, "name a function, a file or FILE:LINE; Tab completes them.");
    if (view(&session->page, &session->selection, name))
        return true;
    struct pattern pattern;
    pattern_init(&pattern, session->profile, name);
    AUTO_FREE char *complaint = pattern_complaint(&pattern);
    pattern_deinit(&pattern);
    return complaint ? fail(error, "%s", complaint)
                     : fail(error, "%s is not a function, a file or FILE:LINE.", name);
}

bool command_summary(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    view_first_screen(&session->page, &session->selection, session->options->prompts, 0);
    view_advice(&session->page, &session->selection, 0);
    return true;
}

bool command_lines(struct session *session, const char *arguments, struct error *error)
{
    return show_ranks(session, arguments, error, view_lines);
}

bool command_functions(struct session *session, const char *arguments, struct error *error)
{
    return show_ranks(session, arguments, error, view_functions);
}

bool command_tree(struct session *session, const char *arguments, struct error *error)
{
    return show_rows(session, arguments, error, TREE_ROWS, view_tree);
}

bool command_stacks(struct session *session, const char *arguments, struct error *error)
{
    return show_rows(session, arguments, error, USUAL_ROWS / 2, view_stacks);
}

bool command_waits(struct session *session, const char *arguments, struct error *error)
{
    return show_rows(session, arguments, error, USUAL_ROWS, view_waits);
}

bool command_threads(struct session *session, const char *arguments, struct error *error)
{
    if (!show_rows(session, arguments, error, USUAL_ROWS, view_threads))
        return false;
    if (session->profile->idle_count)
        view_idle_threads(&session->page, &session->selection, ALL_ROWS);
    return true;
}

bool command_processes(struct session *session, const char *arguments, struct error *error)
{
    return show_rows(session, arguments, error, USUAL_ROWS, view_processes);
}

static void view_calls(const struct page *page, const struct selection *selection, size_t rows)
{
    view_call_times(page, selection);
    view_slowest_calls(page, selection, rows);
    if (selection_has_labels(selection)) {
        page_gap(page);
        view_labels(page, selection, rows);
    }
}

bool command_calls(struct session *session, const char *arguments, struct error *error)
{
    return show_rows(session, arguments, error, USUAL_ROWS, view_calls);
}

bool command_call(struct session *session, const char *arguments, struct error *error)
{
    uint64_t number = session->current ? session->current->call : 0;
    if ((*arguments && !parse_unsigned(arguments, UINT64_MAX, &number)) || !number)
        return fail(error, "call takes the number of a call. `calls` lists the slowest.");
    return view_call(&session->page, &session->selection, number) ||
           fail(error, "call %" PRIu64 " has none of these samples. `calls` lists the slowest.",
                number);
}

bool command_slow(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments;
    return view_slow_calls(&session->page, &session->selection) ||
           fail(error, "there are no calls that took longer than others. `calls` shows the times "
                       "that this profile has.");
}

bool command_blockers(struct session *session, const char *arguments, struct error *error)
{
    size_t rows = USUAL_ROWS;
    AUTO_FREE char *word = parse_rows(arguments, &rows);
    if (word)
        return fail(error, "%s is neither a number of rows nor `all`.", word);
    view_deadlock(&session->page, &session->selection);
    if (!view_blockers(&session->page, &session->selection, ALL_ROWS, rows))
        page_line(&session->page, PLAIN,
                  "No sample is known to have waited for another thread or process.");
    return true;
}

bool command_butterfly(struct session *session, const char *arguments, struct error *error)
{
    return show_code(session, arguments, error, view_butterfly);
}

bool command_source(struct session *session, const char *arguments, struct error *error)
{
    return show_code(session, arguments, error, view_source);
}

bool command_asm(struct session *session, const char *arguments, struct error *error)
{
    return show_code(session, arguments, error, view_instructions);
}

bool command_values(struct session *session, const char *arguments, struct error *error)
{
    (void)error;
    size_t rows = USUAL_ROWS;
    AUTO_FREE char *name = parse_rows(arguments, &rows);
    view_values(&session->page, &session->selection, name, rows);
    return true;
}

bool command_usage(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    view_usage(&session->page, session->profile);
    return true;
}

bool command_hints(struct session *session, const char *arguments, struct error *error)
{
    (void)arguments, (void)error;
    if (!view_hints(&session->page, &session->selection, session->options->prompts, ALL_ROWS))
        page_line(&session->page, PLAIN,
                  "No hint fits these samples. `walk` helps to find what they share.");
    return true;
}

bool command_estimate(struct session *session, const char *arguments, struct error *error)
{
    AUTO_FREE char *first = take_word(&arguments);
    uint64_t seen, of;
    if (!parse_unsigned(arguments, 1000000000, &of) || !parse_unsigned(first, of, &seen))
        return fail(error,
                    "estimate takes the times that a thing was seen, and then the samples looked "
                    "at, which are no fewer (and at most a billion): estimate 2 4");
    view_estimate(&session->page, estimate_of(seen, of, NO_CLUMPS), true);
    return true;
}
