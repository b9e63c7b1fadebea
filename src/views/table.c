#include "views/table.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>

#include "analysis/short_name.h"
#include "base/escape.h"

enum {
    SHARE_WIDTH = 13,
    TIME_WIDTH = 7,
    WAITING_WIDTH = 5,
    SPEEDUP_WIDTH = 14,
    LEAST_NAME_WIDTH = 16,
    ROOM_FOR_SOURCE = 38,
    ROOM_FOR_TIME = 96
};

struct short_text format_share(struct estimate estimate)
{
    struct short_text result;
    int decimals = estimate.high < 0.0295;
    if (isnan(estimate.high))
        snprintf(result.text, sizeof result.text, "%5.1f%%", 100 * estimate.share);
    else
        snprintf(result.text, sizeof result.text, "%3.*f%% (%.*f-%.*f)", decimals,
                 100 * estimate.share, decimals && estimate.low >= 0.0005, 100 * estimate.low,
                 decimals, 100 * estimate.high);
    return result;
}

struct short_text format_speedup(struct estimate estimate)
{
    struct short_text result;
    /* Near 100%, only the low end means anything. */
    if (speedup_from(estimate.share) < 1.05 && !(speedup_from(estimate.high) >= 1.15))
        snprintf(result.text, sizeof result.text, "-");
    else if (isnan(estimate.high))
        snprintf(result.text, sizeof result.text, "%s%.9sx", estimate.share >= 0.99 ? "over " : "",
                 format_factor(speedup_from(fmin(estimate.share, 0.99))).text);
    else if (estimate.high >= 0.99)
        snprintf(result.text, sizeof result.text, "over %.9sx",
                 format_factor(speedup_from(estimate.low)).text);
    else
        snprintf(result.text, sizeof result.text, "%.5sx (%.5s-%.5s)",
                 format_factor(speedup_from(estimate.share)).text,
                 format_factor(speedup_from(estimate.low)).text,
                 format_factor(speedup_from(estimate.high)).text);
    return result;
}

struct cells {
    const char *seen, *share, *time, *waiting, *speedup;
};

static void add_figures(struct text *line, const struct table *table, struct cells cells)
{
    text_printf(line, "%*s %-*s", table->seen_width, cells.seen, table->share_width, cells.share);
    if (table->has_times)
        text_printf(line, " %*s", TIME_WIDTH - 1, cells.time);
}

static void put_row(const struct table *table, enum style style, const char *label,
                    struct cells cells)
{
    AUTO_TEXT struct text line = {0};
    add_column(&line, label, table->label_width);
    text_add_char(&line, ' ');
    add_figures(&line, table, cells);
    if (table->selection->waiting)
        text_printf(&line, " %*s", WAITING_WIDTH - 1, cells.waiting);
    page_line(table->page, style, "%s  %s", text_string(&line),
              table->selection->has_speedups ? cells.speedup : "");
}

static struct table measure(const struct page *page, const struct selection *selection,
                            bool with_times)
{
    int digits = snprintf(NULL, 0, "%" PRIu64, selection->n);
    struct table table = {page, selection, .seen_width = MAX(2 * digits + 1, 4),
                          .share_width = SHARE_WIDTH + (selection->n > 100)};
    table.has_times = with_times && selection->profile->scope.seconds >= 0;
    table.label_width = page->width - (table.seen_width + table.share_width + 2) -
                        (table.has_times ? TIME_WIDTH : 0);
    return table;
}

static struct cells headings_for(const struct selection *selection)
{
    return (struct cells){"seen",
                          selection->profile->lacks_sample_count ? " share" : " share (90%)",
                          "time", "wait", "if removed"};
}

static char *title_with_n(const struct selection *selection, const char *title)
{
    if (selection->n == selection->whole_n)
        return xstrdup(title);
    return xasprintf("%s (n = %" PRIu64 " of %" PRIu64 ")", title, selection->n,
                     selection->whole_n);
}

static struct table begin(const struct page *page, const struct selection *selection,
                          const char *title, bool with_times)
{
    struct table table = measure(page, selection, with_times);
    table.label_width -= (selection->waiting ? WAITING_WIDTH : 0) +
                         (selection->has_speedups ? SPEEDUP_WIDTH + 2 : 0);
    AUTO_FREE char *whole_title = title_with_n(selection, title);
    put_row(&table, BOLD, whole_title, headings_for(selection));
    return table;
}

struct table table_begin(const struct page *page, const struct selection *selection,
                         const char *title)
{
    return begin(page, selection, title, true);
}

struct table table_begin_indented(const struct page *page, const struct selection *selection,
                                  const char *title)
{
    return begin(page, selection, title, page->width >= ROOM_FOR_TIME);
}

static struct short_text format_fraction(uint64_t seen, uint64_t of)
{
    struct short_text fraction;
    snprintf(fraction.text, sizeof fraction.text, "%u/%u", (unsigned)seen, (unsigned)of);
    return fraction;
}

void table_row(const struct table *table, enum style style, const char *label, uint64_t seen,
               uint64_t waiting)
{
    const struct selection *selection = table->selection;
    AUTO_FREE char *part = waiting ? xasprintf("%.0f%%", 100.0 * waiting / seen) : xstrdup("-");
    put_row(table, style, label,
            (struct cells){
                format_fraction(seen, selection->n).text,
                format_share(selection_share(selection, seen, selection->n)).text,
                format_duration(selection_seconds(selection, seen)).text, part,
                format_speedup(selection_share_of_whole(selection, seen, selection->n)).text});
}

void table_long_row(const struct table *table, enum style style, const char *label, uint64_t seen,
                    uint64_t waiting)
{
    bool fits = text_width(label) <= table->label_width;
    if (!fits)
        page_line(table->page, style, "%s", label);
    table_row(table, style, fits ? label : "", seen, waiting);
}

void table_row_of_part(const struct table *table, const char *label, uint64_t seen, uint64_t of)
{
    const struct selection *selection = table->selection;
    put_row(
        table, PLAIN, label,
        (struct cells){
            format_fraction(seen, of).text, format_share(selection_share(selection, seen, of)).text,
            format_duration(of ? selection_seconds(selection, selection->n) * seen / of : 0).text,
            "", format_speedup(selection_share_of_whole(selection, seen, of)).text});
}

static void put_wide_row(const struct table *table, enum style style, const char *label,
                         struct cells cells)
{
    AUTO_TEXT struct text line = {0};
    add_figures(&line, table, cells);
    page_line(table->page, style, "%s  %s", text_string(&line), label);
}

struct table table_begin_wide(const struct page *page, const struct selection *selection,
                              const char *title)
{
    struct table table = measure(page, selection, true);
    table.label_width--;
    AUTO_FREE char *whole_title = title_with_n(selection, title);
    put_wide_row(&table, BOLD, whole_title, headings_for(selection));
    return table;
}

void table_wide_row(const struct table *table, const char *label, uint64_t seen)
{
    const struct selection *selection = table->selection;
    put_wide_row(table, PLAIN, label,
                 (struct cells){format_fraction(seen, selection->n).text,
                                format_share(selection_share(selection, seen, selection->n)).text,
                                format_duration(selection_seconds(selection, seen)).text});
}

void table_end(const struct table *table, size_t shown, size_t total, const char *command)
{
    if (shown < total)
        page_line(table->page, DIM, "... and %zu more (`%s all` in the review)", total - shown,
                  command);
}

void add_location(struct text *text, const struct place *place)
{
    if (place->file)
        text_printf(text, "%s:%" PRIu64, path_basename(place->file), place->line);
    else if (place->module && !starts_with(place->function, path_basename(place->module)))
        text_add_string(text, path_basename(place->module));
}

void add_function(struct text *text, const struct place *place, int width)
{
    AUTO_FREE char *name = short_name(place->function, MAX(width, LEAST_NAME_WIDTH));
    text_add_string(text, name);
}

void add_place(struct text *text, const struct profile *profile, const struct place *place,
               bool with_function, int width)
{
    if (!place->file) {
        add_function(text, place, width - (int)text->length);
        return;
    }
    const char *source = profile_source(profile, place->file, place->line);
    /* Where there is little room, or the code is not the user's, the name says the most. */
    if (with_function && (!source || width - (int)text->length < ROOM_FOR_SOURCE)) {
        add_function(text, place, width - (int)text->length);
        text_add_string(text, "  ");
        size_t end_of_name = text->length;
        add_location(text, place);
        if ((int)text->length > width && !source)
            text_truncate(text, end_of_name - 2);
        return;
    }
    add_location(text, place);
    if (with_function || !source) {
        text_add_string(text, "  ");
        add_function(text, place, (width - (int)text->length) / (source ? 2 : 1));
    }
    if (source && (int)text->length + 10 < width) {
        text_add_string(text, "  ");
        for (source += strspn(source, " \t"); *source; source++)
            text_add_char(text, (char)(*source == '\t' ? ' ' : *source));
    }
}
