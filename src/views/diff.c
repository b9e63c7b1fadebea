#include <inttypes.h>
#include <math.h>

#include "views/table.h"
#include "views/views.h"

enum { MOST_ROWS = 8, MOST_PREDICTED_NAMED = 4, FIGURE_WIDTH = 9 };

static struct short_text format_cost(const struct diff *diff, double cost)
{
    struct short_text text = {"-"};
    if (cost && diff->per)
        text = format_duration(cost);
    else if (cost)
        snprintf(text.text, sizeof text.text, "%.0f%%", 100 * cost);
    return text;
}

/* With the digits that tell 1.04 from 1. */
static struct short_text format_ratio(double ratio)
{
    struct short_text text = format_factor(ratio);
    if (ratio < 1.995)
        snprintf(text.text, sizeof text.text, ratio < 0.1 ? "%.2g" : "%.2f", ratio);
    return text;
}

static void view_side(const struct page *page, const struct diff *diff, enum side side)
{
    const struct selection *selection = diff->sides[side];
    AUTO_FREE char *subject = profile_subject(selection->profile);
    AUTO_TEXT struct text text = {0};
    if (diff->per)
        text_printf(&text, "%s a %s, over %" PRIu64 " %s%s and ",
                    format_duration(diff->whole.cost[side]).text, diff->per, diff->units[side],
                    diff->per, plural(diff->units[side]));
    text_printf(&text, "%" PRIu64, selection->n);
    if (selection->n != selection->whole_n)
        text_printf(&text, " of %" PRIu64, selection->whole_n);
    page_line(page, PLAIN, "%-7s %s sample%s: %s",
              side == BEFORE ? "Before:" : "After:", text_string(&text), plural(selection->whole_n),
              subject);
}

static void view_measured(const struct page *page, const struct diff *diff)
{
    bool is_slower = diff->speedup < 1;
    double factor = is_slower ? 1 / diff->speedup : diff->speedup,
           low = is_slower ? 1 / diff->high : diff->low,
           high = is_slower ? 1 / diff->low : diff->high;
    AUTO_FREE char *range =
        high > 20 * factor
            ? xasprintf("at least %s; one side is too brief to time closely",
                        format_ratio(low).text)
            : xasprintf("90%% range: %s to %s", format_ratio(low).text, format_ratio(high).text);
    if (!diff->per)
        page_wrap(page, BOLD, 2,
                  "Stacks from other tools have no times, so only shares are compared. One share "
                  "rises when another falls.");
    else if (diff->speedup < 0)
        page_line(page, BOLD, "Neither has any time in scope.");
    else if (diff->whole.significant)
        page_wrap(page, BOLD, 2, "Measured: %sx %s (%s).", format_ratio(factor).text,
                  is_slower ? "slower" : "faster", range);
    else
        page_wrap(page, BOLD, 2, "Measured: %sx %s, which may be noise (%s).",
                  format_ratio(factor).text, is_slower ? "slower" : "faster", range);
}

static void view_predicted(const struct page *page, const struct diff *diff)
{
    AUTO_TEXT struct text lines = {0};
    size_t count = 0;
    for (size_t i = 0; i < diff->lines.count; i++) {
        if (diff->lines.items[i].is_predicted && ++count <= MOST_PREDICTED_NAMED) {
            text_add_string(&lines, count > 1 ? ", " : "");
            add_location(&lines, diff->lines.items[i].rows[BEFORE]->place);
        }
    }
    if (count > MOST_PREDICTED_NAMED)
        text_printf(&lines, " and %zu more", count - MOST_PREDICTED_NAMED);
    if (count)
        page_wrap(page, PLAIN, 2,
                  "Predicted: %s if %s cost nothing; %s on %" PRIu64 " of %" PRIu64
                  " samples before.",
                  format_speedup(diff->predicted).text, text_string(&lines),
                  count == 1 ? "it was" : "they were", diff->predicted.seen, diff->predicted.of);
}

static void add_label(struct text *label, const struct diff *diff, const struct changes *changes,
                      const struct change *change, int width)
{
    const struct row *row = change_row(change), *before = change->rows[BEFORE];
    if (changes == &diff->waits) {
        add_wait(label, row->sample, width - 16);
    } else if (changes == &diff->functions) {
        add_function(label, row->place, width);
    } else {
        if (before && before->place->line != row->place->line)
            text_printf(label, "(was %" PRIu64 ") ", before->place->line);
        add_place(label, diff->sides[change->rows[AFTER] ? AFTER : BEFORE]->profile, row->place,
                  true, width);
    }
}

static void put_row(const struct page *page, enum style style, const char *label, int width,
                    const char *before, const char *after, const char *change)
{
    AUTO_TEXT struct text line = {0};
    add_column(&line, label, width);
    page_line(page, style, "%s%*s%*s%*s", text_string(&line), FIGURE_WIDTH, before, FIGURE_WIDTH,
              after, FIGURE_WIDTH + 1, change);
}

/* The user's own code comes first. Of the rest, a frame that only passes on a call is left out. */
static size_t view_table(const struct page *page, const struct diff *diff,
                         const struct changes *changes, const char *kind,
                         const struct change_words *words)
{
    AUTO_FREE char *title = xasprintf("%s %s", kind, words->title);
    int width = page->width - 3 * FIGURE_WIDTH - 1;
    size_t total = 0, shown = 0;
    const struct change *last = NULL;
    for (int mine = 1; mine >= 0; mine--) {
        for (size_t i = 0; i < changes->count; i++) {
            const struct change *change = &changes->items[i];
            if (!change->significant || !change->in_scope || change->is_mine != mine)
                continue;
            if (!total++) {
                page_gap(page);
                put_row(page, BOLD, title, width, words->sides[BEFORE], words->sides[AFTER],
                        words->difference);
            }
            if (shown == MOST_ROWS || (last && !mine && changes != &diff->waits &&
                                       last->seen[BEFORE] == change->seen[BEFORE] &&
                                       last->seen[AFTER] == change->seen[AFTER]))
                continue;
            double difference = change->cost[AFTER] - change->cost[BEFORE];
            AUTO_FREE char *signed_cost = xasprintf("%c%s", difference < 0 ? '-' : '+',
                                                    format_cost(diff, fabs(difference)).text);
            AUTO_TEXT struct text label = {0};
            add_label(&label, diff, changes, change, width);
            put_row(page, difference > 0 ? ALERT : PLAIN, text_string(&label), width,
                    format_cost(diff, change->cost[BEFORE]).text,
                    format_cost(diff, change->cost[AFTER]).text, signed_cost);
            last = change;
            shown++;
        }
    }
    if (shown < total)
        page_line(page, DIM, "... and %zu more%s", total - shown, words->rest);
    return total;
}

size_t view_changes(const struct page *page, const struct diff *diff,
                    const struct change_words *words)
{
    size_t count = view_table(page, diff, &diff->lines, "LINES", words);
    count += view_table(page, diff, &diff->waits, "WAITS", words);
    count += view_table(page, diff, &diff->blockers, "BLOCKERS", words);
    return count + view_table(page, diff, &diff->functions, "FUNCTIONS", words);
}

void view_diff(const struct page *page, const struct diff *diff)
{
    view_side(page, diff, BEFORE);
    view_side(page, diff, AFTER);
    for (size_t i = 0; i < diff->warning_count; i++)
        page_wrap(page, ALERT, 2, "Warning: %s", diff->warnings[i]);
    view_measured(page, diff);
    view_predicted(page, diff);
    size_t changed = view_changes(
        page, diff,
        &(struct change_words){
            "THAT CHANGED", {"before", "after"}, "change", " (--format json has all)"});
    page_gap(page);
    page_wrap(page, PLAIN, 0, "%s",
              changed ? "Any other difference is within the noise."
              : diff->per
                  ? "No line, function or wait changed by more than the noise. More samples "
                    "(-n) and more runs (--loop) would show smaller changes."
                  : "No line or function changed by more than the noise.");
}
