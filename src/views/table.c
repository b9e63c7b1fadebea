#include "views/table.h"

#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "analysis/short_name.h"

enum { SHARE_WIDTH = 12, TIME_WIDTH = 7, SPEEDUP_WIDTH = 14, LEAST_NAME_WIDTH = 16 };

struct short_text format_share(struct estimate estimate)
{
    struct short_text result;
    int decimals = estimate.high < 0.0295;
    snprintf(result.text, sizeof result.text, "%3.*f%% (%.*f-%.*f)", decimals, 100 * estimate.share,
             decimals && estimate.low >= 0.0005, 100 * estimate.low, decimals, 100 * estimate.high);
    return result;
}

struct short_text format_factor(double factor)
{
    struct short_text result;
    snprintf(result.text, sizeof result.text, "%.*f", factor < 9.95, factor);
    if (ends_with(result.text, ".0"))
        result.text[strlen(result.text) - 2] = '\0';
    return result;
}

struct short_text format_speedup(struct estimate estimate)
{
    struct short_text result;
    /* Near 100%, only the low end means anything. */
    if (estimate.high >= 0.99)
        snprintf(result.text, sizeof result.text, "over %.9sx",
                 format_factor(speedup_from(estimate.low)).text);
    else
        snprintf(result.text, sizeof result.text, "%.5sx (%.5s-%.5s)",
                 format_factor(speedup_from(estimate.share)).text,
                 format_factor(speedup_from(estimate.low)).text,
                 format_factor(speedup_from(estimate.high)).text);
    return result;
}

static void put_row(const struct table *table, enum style style, const char *label,
                    const char *seen, const char *share, const char *time, const char *speedup)
{
    AUTO_TEXT struct text line = {0};
    add_column(&line, label, table->label_width);
    text_printf(&line, " %*s %-*s", table->seen_width, seen,
                SHARE_WIDTH + (table->selection->n > 100) * 2, share);
    if (table->selection->profile->scope.seconds >= 0)
        text_printf(&line, " %*s", TIME_WIDTH - 1, time);
    page_line(table->page, style, "%s  %s", text_string(&line),
              table->selection->has_speedups ? speedup : "");
}

struct table table_begin(const struct page *page, const struct selection *selection,
                         const char *title)
{
    int digits = snprintf(NULL, 0, "%" PRIu64, selection->n);
    struct table table = {page, selection, .seen_width = MAX(2 * digits + 1, 4)};
    table.label_width = page->width - (table.seen_width + SHARE_WIDTH + 2) -
                        (selection->n > 100) * 2 -
                        (selection->profile->scope.seconds >= 0 ? TIME_WIDTH : 0) -
                        (selection->has_speedups ? SPEEDUP_WIDTH + 2 : 0);
    put_row(&table, BOLD, title, "seen", " share (90%)", "time", "if removed");
    return table;
}

void table_row(const struct table *table, enum style style, const char *label, uint64_t seen)
{
    const struct selection *selection = table->selection;
    AUTO_FREE char *fraction = xasprintf("%" PRIu64 "/%" PRIu64, seen, selection->n);
    put_row(table, style, label, fraction, format_share(estimate_of(seen, selection->n)).text,
            format_duration(selection_seconds(selection, seen)).text,
            format_speedup(estimate_of(seen, selection->whole_n)).text);
}

void table_end(const struct table *table, size_t shown, size_t total, const char *command)
{
    if (shown < total)
        page_line(table->page, DIM, "... and %zu more; the review's `%s all` lists them.",
                  total - shown, command);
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
