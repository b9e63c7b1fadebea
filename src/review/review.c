#include <stdlib.h>
#include <unistd.h>

#include "review/session.h"
#include "views/views.h"

static bool run_and_complain(struct session *session, const char *line)
{
    AUTO_ERROR struct error error = {0};
    bool worked = run_line(session, line, &error);
    if (!worked)
        complain("%s", error.message);
    fflush(stdout);
    return worked;
}

static void converse(struct session *session)
{
    const struct prompts *prompts = session->options->prompts;
    if (!session->options->after_report) {
        view_summary(&session->page, &session->selection);
        view_warnings(&session->page, session->profile, 0, true);
    }
    for (size_t i = 0; i < prompts->opening_count; i++) {
        page_gap(&session->page);
        page_wrap(&session->page, PLAIN, 0, "%s", prompts->opening[i]);
    }
    page_gap(&session->page);
    while (!session->over) {
        AUTO_FREE char *line = NULL;
        enum line_result result = read_line(session, "(midstride) ", &line);
        if (result == LINE_READ)
            run_and_complain(session, line);
        else if (result == LINE_ENDED)
            session->over = may_leave(session);
    }
}

bool review(struct profile *profile, struct narrowing *narrowing,
            const struct review_options *options)
{
    struct session session = {.options = options,
                              .profile = profile,
                              .narrowing = narrowing,
                              .page = page_on(stdout),
                              .path = options->path,
                              .at_terminal =
                                  !options->command_count && isatty(fileno(options->input))};
    select_again(&session);
    prompt_open(&session);
    bool worked = true;
    for (size_t i = 0; options->command_count && i < profile->warning_count; i++)
        complain("warning: %s", profile->warnings[i]);
    for (size_t i = 0; i < options->command_count && !session.over; i++)
        worked &= run_and_complain(&session, options->commands[i]);
    if (!options->command_count)
        converse(&session);
    else if (!session.over)
        may_leave(&session);
    prompt_close(&session);
    free(session.order);
    selection_deinit(&session.selection);
    return worked;
}
