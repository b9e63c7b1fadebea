/* What the slowest calls do that the typical ones do not. */
#include "analysis/tail.h"

#include <inttypes.h>

#include "views/table.h"
#include "views/views.h"

static void add_slow_calls(struct text *text, const struct tail *tail, const struct scope *scope)
{
    const struct histogram *slow = &tail->times[AFTER];
    text_printf(text, "%" PRIu64, slow->count);
    if (tail->diff.per)
        text_printf(text, " of %" PRIu64, scope->call_times.count);
    text_printf(text, " %scall%s took %s%s", scope->has_every_call ? "" : "timed ",
                tail->diff.per ? "s" : plural(slow->count), format_duration(tail->shortest).text,
                slow->count > 1 ? " or more" : "");
}

void view_long_tail(const struct page *page, const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    struct tail tail = {0};
    if (tail_is_long(selection->profile) && tail_init(&tail, selection)) {
        AUTO_TEXT struct text text = {0};
        const struct change *line = tail_main_line(&tail);
        double whole = tail.diff.per ? scope->call_times.total : scope->seconds;
        add_slow_calls(&text, &tail, scope);
        if (whole >= tail.times[AFTER].total)
            text_printf(&text, ", which is %.0f%% of the time",
                        100 * tail.times[AFTER].total / whole);
        text_add_char(&text, '.');
        if (line) {
            text_add_string(&text, " The extra time is mostly in ");
            add_function(&text, change_row(line)->place, page->width / 2);
            text_add_string(&text, " at ");
            add_location(&text, change_row(line)->place);
            text_add_char(&text, '.');
        }
        page_wrap(page, BOLD, 2, "The tail is long: %s", text_string(&text));
    }
    tail_deinit(&tail);
}

static void view_sides(const struct page *page, const struct tail *tail, const struct scope *scope)
{
    const struct diff *diff = &tail->diff;
    AUTO_TEXT struct text slow = {0};
    add_slow_calls(&slow, tail, scope);
    page_wrap(page, PLAIN, 9, "Slow:    %s (mean %s; %" PRIu64 " sample%s).", text_string(&slow),
              format_duration(tail->times[AFTER].total / tail->times[AFTER].count).text,
              tail->sides[AFTER].n, plural(tail->sides[AFTER].n));
    if (diff->per)
        page_wrap(page, PLAIN, 9,
                  "Typical: the other %" PRIu64 "%s (mean %s; %" PRIu64 " sample%s).",
                  diff->units[BEFORE], scope->slower_than ? " that passed --slower-than" : "",
                  format_duration(diff->whole.cost[BEFORE]).text, tail->sides[BEFORE].n,
                  plural(tail->sides[BEFORE].n));
    else
        page_wrap(page, PLAIN, 9,
                  "Typical: the others (%" PRIu64
                  " sample%s). They were not timed, so only the shares are compared.",
                  tail->sides[BEFORE].n, plural(tail->sides[BEFORE].n));
}

bool view_slow_calls(const struct page *page, const struct selection *selection)
{
    static const struct change_words words = {"THAT DIFFER", {"typical", "slow"}, "extra", ""};
    const struct scope *scope = &selection->profile->scope;
    struct tail tail;
    bool has_tail = tail_init(&tail, selection);
    if (has_tail) {
        view_sides(page, &tail, scope);
        size_t count = view_changes(page, &tail.diff, &words);
        page_gap(page);
        page_wrap(page, PLAIN, 0, "%s%s",
                  count ? "Any other difference is within the noise."
                        : "No line, function or wait differs by more than the noise. More samples "
                          "(-n) would show smaller differences.",
                  scope->slower_than
                      ? " To compare with the quick calls, record without --slower-than."
                      : "");
    }
    tail_deinit(&tail);
    return has_tail;
}
