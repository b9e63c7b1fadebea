#include <inttypes.h>
#include <string.h>

#include "analysis/pattern.h"
#include "analysis/tally.h"
#include "views/table.h"
#include "views/views.h"

enum { WING_ROWS = 12, SOURCE_MARGIN = 3 };

/* A flag for each place; the caller frees them. NULL if the name means none. */
static bool *places_called(const struct profile *profile, const char *name)
{
    bool *chosen = NULL;
    for (size_t i = 0; i < profile->place_count; i++) {
        if (place_is_called(profile->places[i], name)) {
            chosen = chosen ? chosen : xcalloc(profile->place_count, sizeof *chosen);
            chosen[i] = true;
        }
    }
    return chosen;
}

/* Counts the frames `step` outward of the chosen ones. */
static void tally_neighbours(struct tally *tally, const struct selection *selection,
                             const bool *chosen, int step, bool by_address)
{
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        for (size_t level = 0; level < sample->frame_count; level++) {
            if (!chosen[sample->frames[level].place->number] || level + step >= sample->frame_count)
                continue;
            const struct place *place = sample->frames[level + step].place;
            uint64_t line[] = {(uintptr_t)place->function, (uintptr_t)place->file, place->line};
            uint64_t address[] = {(uintptr_t)place->module, place->offset,
                                  (uintptr_t)place->instruction};
            tally_count(tally, sample, by_address ? address : line, sizeof line)->place = place;
        }
    }
}

bool view_butterfly(const struct page *page, const struct selection *selection, const char *name)
{
    static const char *const titles[] = {"CALLED FROM", "ITSELF", "CALLS"};
    AUTO_FREE bool *chosen = places_called(selection->profile, name);
    for (int step = 1; chosen && step >= -1; step--) {
        struct tally lines = {0};
        tally_neighbours(&lines, selection, chosen, step, false);
        tally_sort(&lines);
        struct table table = table_begin(page, selection, titles[1 - step]);
        for (const struct row *row = lines.rows;
             row < lines.rows + lines.count && row < lines.rows + WING_ROWS; row++) {
            AUTO_TEXT struct text label = {0};
            text_add_string(&label, "  ");
            add_place(&label, selection->profile, row->place, true, table.label_width);
            table_row(&table, PLAIN, text_string(&label), row->seen, row->waiting);
        }
        if (lines.count > WING_ROWS || !lines.count)
            page_line(page, DIM, lines.count ? "  ... and %zu more" : "  nothing",
                      lines.count - WING_ROWS);
        tally_deinit(&lines);
    }
    return chosen != NULL;
}

static int in_source_order(const void *a, const void *b)
{
    const struct place *x = ((const struct row *)a)->place, *y = ((const struct row *)b)->place;
    return x->file != y->file ? strcmp(x->file, y->file) : COMPARE(x->line, y->line);
}

static void view_source_line(const struct table *table, const char *file, uint64_t number,
                             const struct row *row)
{
    const char *source = profile_source(table->selection->profile, file, number);
    AUTO_TEXT struct text line = {0};
    text_printf(&line, "%5" PRIu64 "  ", number);
    add_source_text(&line, source ? source : "(the source was not found when this was recorded)");
    if (row)
        table_wide_row(table, text_string(&line), row->seen);
    else if (source)
        page_line(table->page, DIM, "%*s%s", table->page->width - table->label_width, "",
                  text_string(&line));
}

bool view_source(const struct page *page, const struct selection *selection, const char *name)
{
    AUTO_FREE bool *chosen = places_called(selection->profile, name);
    struct tally lines = {0};
    for (size_t i = 0; chosen && i < selection->count; i++) {
        for (size_t level = 0; level < selection->samples[i]->frame_count; level++) {
            const struct place *place = selection->samples[i]->frames[level].place;
            uint64_t key[] = {(uintptr_t)place->file, place->line};
            if (chosen[place->number] && place->file)
                tally_count(&lines, selection->samples[i], key, sizeof key)->place = place;
        }
    }
    array_sort(lines.rows, lines.count, sizeof *lines.rows, in_source_order);
    struct table table = {0};
    uint64_t next = 0;
    for (const struct row *row = lines.rows; row < lines.rows + lines.count; row++) {
        const char *file = row->place->file;
        uint64_t line = row->place->line,
                 first = line > 2 * SOURCE_MARGIN ? line - 2 * SOURCE_MARGIN : 1;
        if (row == lines.rows || row[-1].place->file != file) {
            table = table_begin_wide(page, selection, file);
            next = first;
        } else if (next < first) {
            page_line(page, DIM, "%*s  ...", page->width - table.label_width, "");
            next = line - SOURCE_MARGIN;
        }
        bool has_next = row + 1 < lines.rows + lines.count && row[1].place->file == file;
        for (; next <= line + SOURCE_MARGIN && !(has_next && next == row[1].place->line); next++)
            view_source_line(&table, file, next, next == line ? row : NULL);
    }
    if (chosen && !lines.count)
        page_wrap(page, PLAIN, 0,
                  "No selected sample has a line in %s. Without debug info, try `asm`.", name);
    tally_deinit(&lines);
    return chosen != NULL;
}

static int in_address_order(const void *a, const void *b)
{
    const struct place *x = ((const struct row *)a)->place, *y = ((const struct row *)b)->place;
    return x->module != y->module ? COMPARE(x->module, y->module) : COMPARE(x->offset, y->offset);
}

bool view_instructions(const struct page *page, const struct selection *selection, const char *name)
{
    AUTO_FREE bool *chosen = places_called(selection->profile, name);
    if (!chosen)
        return false;
    if (selection->profile->imported_from) {
        page_line(page, PLAIN, "Stacks from other tools have no instructions.");
        return true;
    }
    struct tally addresses = {0};
    tally_neighbours(&addresses, selection, chosen, 0, true);
    array_sort(addresses.rows, addresses.count, sizeof *addresses.rows, in_address_order);
    struct table table =
        table_begin_wide(page, selection, "INSTRUCTIONS (a call stands at its return address)");
    for (const struct row *row = addresses.rows; row < addresses.rows + addresses.count; row++) {
        AUTO_TEXT struct text label = {0};
        text_printf(&label, "%#8" PRIx64 "  %-32s  ", row->place->offset,
                    row->place->instruction ? row->place->instruction : "?");
        if (row->place->file)
            add_location(&label, row->place);
        table_wide_row(&table, text_string(&label), row->seen);
    }
    tally_deinit(&addresses);
    return true;
}
