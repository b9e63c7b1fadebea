#include "views/views.h"

enum {
    WHERE_ROWS = 10,
    CAUSE_ROWS = 3,
    MOST_HINTS = 3,
    GROUP_ROWS = 5,
    FUNCTION_ROWS = 6,
    OUTPUT_ROWS = 8
};

void view_findings(const struct page *page, const struct selection *selection,
                   const struct prompts *prompts)
{
    const struct profile *profile = selection->profile;
    if (!selection->n)
        return;
    if (selection_has_labels(selection)) {
        page_gap(page);
        view_labels(page, selection, GROUP_ROWS);
    }
    if (has_several_processes(selection)) {
        page_gap(page);
        view_processes(page, selection, GROUP_ROWS);
    }
    view_output_lines(page, selection, OUTPUT_ROWS);
    page_gap(page);
    view_where(page, selection, WHERE_ROWS);
    if (selection->waiting > 1 && selection->waiting * 25 >= selection->n) {
        page_gap(page);
        view_main_waits(page, selection, CAUSE_ROWS);
    }
    view_telling_values(page, selection, CAUSE_ROWS);
    view_hints(page, selection, prompts, MOST_HINTS);
    if (profile->tag_count) {
        page_gap(page);
        view_tags(page, selection);
    }
}

void view_report(const struct page *page, const struct selection *selection,
                 struct report_options options)
{
    view_summary(page, selection);
    view_warnings(page, selection->profile, options.warnings_told);
    view_findings(page, selection, options.prompts);
    if (selection->n) {
        page_gap(page);
        view_functions(page, selection, true, FUNCTION_ROWS);
    }
    if (selection->n && selection->has_threads) {
        page_gap(page);
        view_threads(page, selection, GROUP_ROWS);
    }
    if (selection->profile->idle_count) {
        page_gap(page);
        view_idle_threads(page, selection, GROUP_ROWS);
    }
    AUTO_FREE const struct sample **order = selection_random_order(selection);
    for (size_t i = 0; i < selection->count && i < options.samples_shown; i++) {
        page_gap(page);
        view_sample(page, selection, order[i], SAMPLE_BRIEF);
    }
    if (options.next && selection->n) {
        page_gap(page);
        page_wrap(page, PLAIN, 6, "Next: %s", options.next);
    }
}
