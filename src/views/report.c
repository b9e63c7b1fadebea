#include "views/views.h"

enum { WHERE_ROWS = 10, LIST_ROWS = 8, IDLE_ROWS = 4 };

void view_report(const struct page *page, const struct selection *selection,
                 struct report_options options)
{
    view_summary(page, selection);
    view_warnings(page, selection->profile, options.warnings_told);
    if (selection->n) {
        page_gap(page);
        view_where(page, selection, WHERE_ROWS);
        page_gap(page);
        view_functions(page, selection, LIST_ROWS);
    }
    if (selection->profile->idle_count) {
        page_gap(page);
        view_idle_threads(page, selection->profile, IDLE_ROWS);
    }
    AUTO_FREE const struct sample **order = selection_random_order(selection);
    for (size_t i = 0; i < selection->count && i < options.samples_shown; i++) {
        page_gap(page);
        view_sample(page, selection->profile, order[i], SAMPLE_BRIEF);
    }
    if (options.next && selection->n) {
        page_gap(page);
        page_wrap(page, PLAIN, 6, "Next: %s", options.next);
    }
}
