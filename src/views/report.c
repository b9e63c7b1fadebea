#include <inttypes.h>

#include "analysis/busy.h"
#include "analysis/tail.h"
#include "views/views.h"

enum {
    SCREEN_LINES = 30,
    WHERE_ROWS = 10,
    LEAST_WHERE_LINES = 5,
    CAUSE_ROWS = 3,
    MOST_HINTS = 3,
    GROUP_ROWS = 5,
    LEADING_CALLS = 3,
    BLOCKER_GROUPS = 3,
    BLOCKER_ROWS = 8,
    FUNCTION_ROWS = 6,
    OUTPUT_ROWS = 8
};

static bool leads_with_slowest(const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    return profile->scope.slower_than || tail_is_long(profile) ||
           (profile->slowest_count && profile->slowest->call_is_partial &&
            profile->slowest->call_seconds > 2 * profile->scope.call_times.max);
}

static void view_groups(const struct page *page, const struct selection *selection)
{
    if (selection_has_labels(selection)) {
        page_gap(page);
        view_labels(page, selection, GROUP_ROWS);
    }
    if (has_several_processes(selection)) {
        page_gap(page);
        view_processes(page, selection, GROUP_ROWS);
    }
    view_output_lines(page, selection, OUTPUT_ROWS);
}

static void view_causes(const struct page *page, const struct selection *selection,
                        const struct selection *busy)
{
    view_blockers(page, busy, BLOCKER_GROUPS, BLOCKER_ROWS);
    if (selection->waiting > 1 && selection->waiting * 25 >= selection->n) {
        page_gap(page);
        view_main_waits(page, selection, CAUSE_ROWS);
    }
    view_telling_values(page, selection, CAUSE_ROWS);
}

void view_first_screen(const struct page *page, const struct selection *selection,
                       const struct prompts *prompts, size_t warnings_told)
{
    AUTO_DRAFT struct draft above, slowest, groups, below, first_hint;
    draft_init(&slowest, page);
    draft_init(&groups, page);
    draft_init(&above, page);
    draft_init(&below, page);
    draft_init(&first_hint, page);
    view_summary(&above.page, selection);
    view_warnings(&above.page, selection->profile, warnings_told, false);
    view_deadlock(&above.page, selection);
    view_conclusion(&above.page, selection);
    if (selection->n == selection->whole_n)
        view_long_tail(&above.page, selection);
    if (leads_with_slowest(selection))
        view_slowest_calls(&slowest.page, selection, LEADING_CALLS);
    if (!selection->n) {
        draft_print(&above, page);
        draft_print(&slowest, page);
        return;
    }
    struct selection busy;
    select_busy(&busy, selection);
    if (busy.n < selection->n)
        page_wrap(&above.page, PLAIN, 0,
                  "Tables with n = %" PRIu64 " leave out the samples in which a thread waits for "
                  "work, or for another that is sampled.",
                  busy.n);
    view_groups(&groups.page, &busy);
    page_gap(&groups.page);
    view_causes(&below.page, selection, &busy);
    bool has_hints = view_hints(&first_hint.page, &busy, prompts, 1);
    size_t taken =
        draft_lines(&above) + draft_lines(&groups) + draft_lines(&below) + draft_lines(&first_hint);
    /* The sentence on a long tail still leads, but its table gives way to the first question. */
    bool defers_slowest = has_hints && !selection->profile->scope.slower_than &&
                          !selection_has_labels(selection) &&
                          taken + LEAST_WHERE_LINES <= SCREEN_LINES &&
                          taken + LEAST_WHERE_LINES + draft_lines(&slowest) > SCREEN_LINES;
    taken += defers_slowest ? 0 : draft_lines(&slowest);

    draft_print(&above, page);
    if (!defers_slowest)
        draft_print(&slowest, page);
    draft_print(&groups, page);
    view_where(page, &busy, WHERE_ROWS, taken < SCREEN_LINES ? SCREEN_LINES - taken : 0);
    draft_print(&below, page);
    if (has_hints)
        view_hints(page, &busy, prompts, MOST_HINTS);
    if (defers_slowest)
        draft_print(&slowest, page);
    selection_deinit(&busy);
    if (selection->profile->tag_count) {
        page_gap(page);
        view_tags(page, selection);
    }
}

void view_report(const struct page *page, const struct selection *selection,
                 struct report_options options)
{
    view_first_screen(page, selection, options.prompts, options.warnings_told);
    if (selection->n) {
        page_gap(page);
        view_functions(page, selection, true, FUNCTION_ROWS);
    }
    if (selection->n && selection->profile->scope.calls > 1 && !leads_with_slowest(selection))
        view_slowest_calls(page, selection, LEADING_CALLS);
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
    view_advice(page, selection, options.warnings_told);
    if (options.next && selection->n) {
        page_gap(page);
        page_wrap(page, PLAIN, 6, "Next: %s", options.next);
    }
}
