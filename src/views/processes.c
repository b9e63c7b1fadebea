#include "analysis/processes.h"

#include "views/table.h"
#include "views/views.h"

enum { MOST_ODDITIES = 3, NAME_WIDTH = 40 };

static void view_oddity(const struct page *page, const struct selection *selection,
                        const struct oddity *oddity)
{
    AUTO_FREE char *label = process_label(selection->profile, oddity->process->last_counted);
    AUTO_TEXT struct text name = {0};
    double interval = selection_seconds(selection, 1);
    add_function(&name, oddity->place, NAME_WIDTH);
    if (interval >= 0)
        page_wrap(page, ALERT, 9, "DIFFERS  %s spends %s in %s, and the others %s on average.",
                  label, format_duration(interval * oddity->seen).text, text_string(&name),
                  oddity->others ? format_duration(interval * oddity->others).text : "none");
}

void view_processes(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tally processes = {0};
    tally_processes(&processes, selection);
    struct table table = table_begin(page, selection, "PROCESSES");
    for (size_t i = 0; i < processes.count && i < rows; i++) {
        const struct row *row = &processes.rows[i];
        AUTO_FREE char *label = process_label(selection->profile, row->last_counted);
        table_row(&table, PLAIN, label, row->seen, row->waiting);
    }
    table_end(&table, rows, processes.count, "processes");
    size_t count;
    AUTO_FREE struct oddity *oddities = find_oddities(&processes, selection, &count);
    for (size_t i = 0; i < count && (i < MOST_ODDITIES || rows == ALL_ROWS); i++)
        view_oddity(page, selection, &oddities[i]);
    tally_deinit(&processes);
}

bool has_several_processes(const struct selection *selection)
{
    struct tally processes = {0};
    tally_processes(&processes, selection);
    bool several = processes.count > 1;
    tally_deinit(&processes);
    return several;
}
