#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#include "analysis/short_name.h"
#include "analysis/values.h"
#include "hints/findings.h"
#include "views/table.h"
#include "views/views.h"

enum { LONGEST_TARGET = 44 };

static const char *name_of_wait(const struct sample *sample)
{
    return sample->wait_kind ? sample->wait_kind : sample->syscall;
}

void add_wait(struct text *text, const struct sample *sample, int width)
{
    const char *target = sample->target;
    text_add_string(text, name_of_wait(sample));
    if (!target)
        return;
    const char *end = target, *slash;
    bool is_one_path = *target == '/' && !strstr(target, ", ");
    while (is_one_path && (int)strlen(end) > width && (slash = strchr(end + 1, '/')))
        end = slash;
    text_printf(text, "  %s%s", end > target ? "..." : "", end);
}

static void view_wait(const struct table *table, const struct row *wait)
{
    const struct sample *sample = wait->sample;
    AUTO_TEXT struct text label = {0};
    add_wait(&label, sample, table->label_width - (int)strlen(sample->syscall) - 5);
    table_wide_row(table, text_string(&label), wait->seen);
}

/* A thousand files that are each seen once say nothing one by one. */
static void view_waits_by_call(const struct page *page, const struct selection *selection,
                               const struct tally *waits, size_t rows)
{
    struct tally calls = {0};
    for (size_t i = 0; i < selection->count; i++) {
        const char *name = name_of_wait(selection->samples[i]);
        if (selection->samples[i]->waiting)
            tally_count(&calls, selection->samples[i], &name, sizeof name);
    }
    tally_sort(&calls);
    struct table table = table_begin_wide(page, selection, "WAITING ON");
    for (const struct row *call = calls.rows; call < calls.rows + MIN(calls.count, rows); call++) {
        size_t targets = 0, commonest = 0;
        for (size_t i = 0; i < waits->count; i++)
            if (name_of_wait(waits->rows[i].sample) == name_of_wait(call->sample) && !targets++)
                commonest = i;
        const char *example = waits->rows[commonest].sample->target;
        AUTO_FREE char *label =
            xasprintf("%s  %zu targets, such as %s", name_of_wait(call->sample), targets,
                      !example          ? "none"
                      : *example == '/' ? path_basename(example)
                                        : example);
        if (targets > 1)
            table_wide_row(&table, label, call->seen);
        else
            view_wait(&table, &waits->rows[commonest]);
    }
    table_end(&table, rows, calls.count, "waits");
    tally_deinit(&calls);
}

void view_main_waits(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tally waits = {0};
    uint64_t shown = 0;
    tally_waits(&waits, selection);
    for (size_t i = 0; i < waits.count && i < rows; i++)
        shown += waits.rows[i].seen;
    if (2 * shown < selection->waiting)
        view_waits_by_call(page, selection, &waits, rows);
    else
        view_waits(page, selection, rows);
    tally_deinit(&waits);
}

void view_waits(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tally waits = {0};
    tally_waits(&waits, selection);
    struct table table = table_begin_wide(page, selection, "WAITING ON");
    for (size_t i = 0; i < waits.count && i < rows; i++)
        view_wait(&table, &waits.rows[i]);
    if (!waits.count)
        page_line(page, PLAIN,
                  selection->profile->imported_from
                      ? "Stacks from other tools do not say what they wait on."
                      : "No sample was in a wait.");
    table_end(&table, rows, waits.count, "waits");
    tally_deinit(&waits);
}

static void view_value(const struct table *table, const struct repeated_value *value)
{
    AUTO_TEXT struct text label = {0};
    AUTO_FREE char *function = value->function ? short_name(value->function, 24) : NULL;
    text_printf(&label, "%s = %s", value->name, value->value);
    if (function && (int)(label.length + strlen(function)) + 5 <= table->label_width)
        text_printf(&label, "  in %s", function);
    table_wide_row(table, text_string(&label), value->seen);
}

void view_values(const struct page *page, const struct selection *selection, const char *name,
                 size_t rows)
{
    struct repeated_values values;
    repeated_values_init(&values, selection);
    struct table table = table_begin_wide(page, selection, "VALUES THAT REPEAT");
    size_t total = 0;
    for (int mine = 1; mine >= 0; mine--)
        for (const struct repeated_value *value = values.items; value < values.items + values.count;
             value++)
            if (value->is_mine == mine &&
                (!name || same_string(name, value->name) || same_string(name, value->function)) &&
                ++total <= rows)
                view_value(&table, value);
    if (!total)
        page_line(page, PLAIN, "No value%s%s was seen twice.", name ? " of " : "",
                  name ? name : "");
    table_end(&table, rows, total, "values");
    repeated_values_deinit(&values);
}

/* A quoted path says enough by its last part. */
static void add_output_line(struct text *label, const char *line)
{
    const char *open = strstr(line, "\"/"), *close = open ? strchr(open + 1, '"') : NULL;
    const char *slash = close ? memrchr(open, '/', close - open) : NULL;
    if (slash)
        text_printf(label, "%.*s%s", (int)(open + 1 - line), line, slash + 1);
    else
        text_add_string(label, line);
}

void view_output_lines(const struct page *page, const struct selection *selection, size_t rows)
{
    const struct sample *first = selection->samples[0];
    if (!first->watch_count || !first->watches[first->watch_count - 1].by_line)
        return;
    struct repeated_values values;
    repeated_values_init(&values, selection);
    repeated_values_keep_telling(&values, OF_COMMANDS, selection->n, rows);
    struct table table;
    for (size_t i = 0; i < values.count; i++) {
        const struct repeated_value *line = &values.items[i];
        AUTO_TEXT struct text label = {0};
        if (i == 0) {
            page_gap(page);
            AUTO_FREE char *title = xasprintf("LINES OF %s", line->name);
            table = table_begin_wide(page, selection, title);
        }
        if (line->name != values.items->name)
            text_printf(&label, "%s: ", line->name);
        add_output_line(&label, line->value);
        text_printf(&label, "  %s", line->detail ? line->detail : "");
        table_wide_row(&table, text_string(&label), line->seen);
    }
    repeated_values_deinit(&values);
}

void view_telling_values(const struct page *page, const struct selection *selection, size_t rows)
{
    struct repeated_values values;
    repeated_values_init(&values, selection);
    repeated_values_keep_telling(&values, OF_VARIABLES, selection->n, rows);
    if (values.count) {
        page_gap(page);
        struct table table = table_begin_wide(
            page, selection,
            selection->samples[0]->relation ? "VALUES IN THE BLOCKERS" : "VALUES THAT REPEAT");
        for (size_t i = 0; i < values.count; i++)
            view_value(&table, &values.items[i]);
    }
    repeated_values_deinit(&values);
}

bool view_hints(const struct page *page, const struct selection *selection,
                const struct prompts *prompts, size_t most)
{
    size_t count;
    AUTO_FREE struct finding *findings = find_hints(prompts, selection, &count);
    for (size_t i = 0; i < count && i < most; i++) {
        const struct finding *finding = &findings[i];
        AUTO_FREE char *name = short_name(finding->evidence, LONGEST_TARGET);
        const char *target = finding->target && *finding->target == '/'
                                 ? path_basename(finding->target)
                                 : finding->target;
        if (i == 0)
            page_gap(page);
        AUTO_FREE char *where =
            finding->relation ? xasprintf("In the %s, ", finding->relation) : xstrdup("");
        page_wrap(page, ALERT, 5, "ASK  %s%s%s on %" PRIu64 " of %" PRIu64 " samples%s%s. %s",
                  where, name, finding->has_kin ? " and the like are" : " is", finding->seen,
                  selection->n, target ? ", mostly on " : "", target ? target : "",
                  finding->hint->question);
    }
    return count > 0;
}
