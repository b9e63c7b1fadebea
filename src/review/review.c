#include "review/review.h"

#include <stdlib.h>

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

static void converse(struct session *session, bool after_report)
{
    if (!after_report) {
        view_summary(&session->page, &session->selection);
        view_warnings(&session->page, session->selection.profile, 0);
    }
    for (size_t i = 0; i < session->prompts.opening_count; i++) {
        page_gap(&session->page);
        page_wrap(&session->page, PLAIN, 0, "%s", session->prompts.opening[i]);
    }
    page_gap(&session->page);
    fflush(stdout);
    for (char *line; !session->over && (line = read_line("(midstride) ")); free(line))
        run_and_complain(session, line);
}

bool review(struct selection *selection, const struct review_options *options)
{
    struct session session = {.selection = *selection,
                              .page = page_on(stdout),
                              .order = selection_random_order(selection)};
    prompts_init(&session.prompts);
    bool worked = true;
    for (size_t i = 0; options->command_count && i < selection->profile->warning_count; i++)
        complain("warning: %s", selection->profile->warnings[i]);
    for (size_t i = 0; i < options->command_count && !session.over; i++)
        worked &= run_and_complain(&session, options->commands[i]);
    if (!options->command_count)
        converse(&session, options->after_report);
    free(session.order);
    prompts_deinit(&session.prompts);
    selection_deinit(&session.selection);
    return worked;
}
