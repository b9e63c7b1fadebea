#include <string.h>

#include "analysis/tally.h"
#include "views/table.h"
#include "views/views.h"

static void add_function_label(struct text *label, const struct place *place, int width)
{
    add_function(label, place, width);
    const char *home = place->file ? place->file : place->module;
    if (home && !starts_with(place->function, path_basename(home)) &&
        (int)(label->length + strlen(path_basename(home))) + 2 <= width)
        text_printf(label, "  %s", path_basename(home));
}

/* The callers of the function in scope are left out: they say nothing of where its time goes. */
static void view_ranks(const struct page *page, const struct selection *selection, bool by_line,
                       size_t rows)
{
    struct tally tally = {0};
    (by_line ? tally_lines : tally_functions)(&tally, selection);
    struct table table = table_begin(page, selection, by_line ? "LINES" : "FUNCTIONS");
    size_t total = 0;
    for (const struct row *row = tally.rows; row < tally.rows + tally.count; row++) {
        if (!row->in_scope || ++total > rows)
            continue;
        AUTO_TEXT struct text label = {0};
        if (by_line)
            add_place(&label, selection->profile, row->place, true, table.label_width);
        else
            add_function_label(&label, row->place, table.label_width);
        table_row(&table, PLAIN, text_string(&label), row->seen);
    }
    if (by_line && !total && selection->n)
        page_wrap(page, PLAIN, 0, "No frame has a line. Build with -g, or look at `functions`.");
    table_end(&table, rows, total, by_line ? "lines" : "functions");
    tally_deinit(&tally);
}

void view_lines(const struct page *page, const struct selection *selection, size_t rows)
{
    view_ranks(page, selection, true, rows);
}

void view_functions(const struct page *page, const struct selection *selection, size_t rows)
{
    view_ranks(page, selection, false, rows);
}

void view_idle_threads(const struct page *page, const struct profile *profile, size_t rows)
{
    struct tally stacks = {0};
    for (const struct sample *idle = profile->idle_threads;
         idle < profile->idle_threads + profile->idle_count; idle++) {
        AUTO_TEXT struct text key = {0};
        text_add_char(&key, '\0');
        for (size_t i = 0; i < idle->frame_count; i++)
            text_add(&key, &idle->frames[i].place, sizeof(struct place *));
        tally_count(&stacks, idle, key.data, key.length)->self++;
    }
    tally_sort(&stacks);
    page_line(page, BOLD, "IDLE THREADS: %zu never left one wait, and %s not counted",
              profile->idle_count, profile->idle_count == 1 ? "is" : "are");
    for (const struct row *row = stacks.rows; row < stacks.rows + stacks.count && rows;
         row++, rows--) {
        AUTO_TEXT struct text chain = {0};
        for (size_t i = 0; i < row->sample->frame_count; i++) {
            text_add_string(&chain, i ? " > " : "");
            add_function(&chain, row->sample->frames[row->sample->frame_count - 1 - i].place, 24);
        }
        page_line(page, PLAIN, "%4zu  %s: %s", (size_t)row->self,
                  row->sample->thread ? row->sample->thread : "", text_string(&chain));
    }
    tally_deinit(&stacks);
}
