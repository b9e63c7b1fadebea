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

static int most_self_first(const void *a, const void *b)
{
    const struct row *x = a, *y = b;
    return x->self != y->self ? COMPARE(y->self, x->self) : COMPARE(x->number, y->number);
}

/* The callers of the function in scope are left out: they say nothing of where its time goes. */
static void view_ranks(const struct page *page, const struct selection *selection, bool by_line,
                       bool self, size_t rows)
{
    struct tally tally = {0};
    (by_line ? tally_lines : tally_functions)(&tally, selection);
    if (self)
        array_sort(tally.rows, tally.count, sizeof *tally.rows, most_self_first);
    AUTO_FREE char *title =
        xasprintf("%s%s", by_line ? "LINES" : "FUNCTIONS", self ? ", self" : "");
    AUTO_FREE char *command =
        xasprintf("%s%s", by_line ? "lines" : "functions", self ? " self" : "");
    struct table table = table_begin(page, selection, title);
    size_t total = 0;
    for (const struct row *row = tally.rows; row < tally.rows + tally.count; row++) {
        if (!row->in_scope || (self && !row->self) || ++total > rows)
            continue;
        AUTO_TEXT struct text label = {0};
        if (by_line)
            add_place(&label, selection->profile, row->place, true, table.label_width);
        else
            add_function_label(&label, row->place, table.label_width);
        table_row(&table, PLAIN, text_string(&label), self ? row->self : row->seen,
                  self ? row->self_waiting : row->waiting);
    }
    if (by_line && !total && selection->n)
        page_wrap(page, PLAIN, 0, "No %sframe has a line. Build with -g, or look at `functions`.",
                  self ? "innermost " : "");
    table_end(&table, rows, total, command);
    tally_deinit(&tally);
}

void view_lines(const struct page *page, const struct selection *selection, bool self, size_t rows)
{
    view_ranks(page, selection, true, self, rows);
}

void view_functions(const struct page *page, const struct selection *selection, bool self,
                    size_t rows)
{
    view_ranks(page, selection, false, self, rows);
}
