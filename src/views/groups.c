#include <inttypes.h>

#include "analysis/label_rows.h"
#include "analysis/tags.h"
#include "analysis/tally.h"
#include "views/table.h"
#include "views/views.h"

enum { NAME_IN_CHAIN = 24 };

void view_threads(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tally threads = {0};
    tally_threads(&threads, selection);
    struct table table = table_begin(page, selection, "THREADS");
    for (const struct row *row = threads.rows;
         row < threads.rows + threads.count && (size_t)(row - threads.rows) < rows; row++) {
        const struct sample *last = row->last_counted;
        AUTO_TEXT struct text label = {0};
        text_printf(&label, "%s %d", last->thread ? last->thread : "", last->tid);
        if (last->cpu_seconds >= 0)
            text_printf(&label, ", CPU %s", format_duration(last->cpu_seconds).text);
        table_row(&table, PLAIN, text_string(&label), row->seen, row->waiting);
    }
    table_end(&table, rows, threads.count, "threads");
    tally_deinit(&threads);
}

static char *with_figures(const char *label, const char *calls, const char *median, const char *max)
{
    return xasprintf("%6s %7s %7s  %s", calls, median, max, label);
}

static char *label_with_calls(const char *label, const struct label_group *group)
{
    const struct histogram *times = group && group->times.count ? &group->times : NULL;
    AUTO_FREE char *calls = xasprintf("%" PRIu64, group ? group->calls : 0);
    return with_figures(label, calls,
                        times ? format_duration(histogram_quantile(times, 0.5)).text : "-",
                        times ? format_duration(times->max).text : "-");
}

void view_labels(const struct page *page, const struct selection *selection, size_t rows)
{
    const struct profile *profile = selection->profile;
    bool has_calls = profile->label_group_count > 0;
    struct label_rows labels;
    label_rows_init(&labels, selection);
    AUTO_FREE char *title =
        with_figures("LABELS", profile->scope.has_every_call ? "calls" : "timed", "median", "max");
    struct table table = table_begin_wide(page, selection, has_calls ? title : "LABELS");
    for (size_t i = 0; i < labels.count && i < rows; i++) {
        const struct label_row *row = &labels.items[i];
        const char *name = row->only_label ? row->only_label : row->name;
        AUTO_FREE char *text = label_with_calls(name, row->calls);
        table_wide_row(&table, has_calls ? text : name, row->seen);
    }
    table_end(&table, rows, labels.count, "calls");
    label_rows_deinit(&labels);
}

void view_tags(const struct page *page, const struct selection *selection)
{
    AUTO_FREE struct tag_count *counts = count_tags(selection);
    struct table table = table_begin(page, selection, "TAGS");
    bool some_by_eye = false;
    for (const struct tag_count *count = counts; count < counts + selection->profile->tag_count;
         count++) {
        AUTO_FREE char *label =
            xasprintf("%s%s", count->tag->name, count->of_looked_at ? " *" : "");
        table_row_of_part(&table, label, count->seen, count->of);
        some_by_eye |= count->of_looked_at;
    }
    if (some_by_eye)
        page_line(page, DIM, "* given by eye, and so counted among the samples looked at");
}

static void tally_stacks(struct tally *stacks, const struct sample *sample)
{
    AUTO_TEXT struct text key = {0};
    text_add_char(&key, '\0');
    for (size_t i = 0; i < sample->frames_in_scope; i++) {
        const struct place *place = sample->frames[i].place;
        /* Where the innermost function stands would split stacks that mean the same. */
        text_add(&key, (uint64_t[]){(uintptr_t)place->function, i ? place->line : 0},
                 2 * sizeof(uint64_t));
    }
    tally_count(stacks, sample, key.data, key.length)->self++;
}

static void add_chain(struct text *chain, const struct selection *selection,
                      const struct sample *sample)
{
    for (size_t level = sample->frames_in_scope; level-- > 0;) {
        const struct place *place = sample->frames[level].place;
        add_function(chain, place, NAME_IN_CHAIN);
        if (level && place->line && selection->mine[place->number])
            text_printf(chain, ":%" PRIu64, place->line);
        text_add_string(chain, level ? " > " : "");
    }
}

void view_stacks(const struct page *page, const struct selection *selection, size_t rows)
{
    struct tally stacks = {0};
    for (size_t i = 0; i < selection->count; i++)
        tally_stacks(&stacks, selection->samples[i]);
    tally_sort(&stacks);
    struct table table = table_begin(page, selection, "STACKS");
    for (size_t i = 0; i < stacks.count && i < rows; i++) {
        AUTO_FREE char *label = xasprintf("like sample %u", stacks.rows[i].sample->id);
        AUTO_TEXT struct text chain = {0};
        add_chain(&chain, selection, stacks.rows[i].sample);
        table_row(&table, PLAIN, label, stacks.rows[i].seen, stacks.rows[i].waiting);
        page_wrap(page, DIM, 4, "    %s", text_string(&chain));
    }
    table_end(&table, rows, stacks.count, "stacks");
    tally_deinit(&stacks);
}

void view_idle_threads(const struct page *page, const struct selection *selection, size_t rows)
{
    const struct profile *profile = selection->profile;
    struct tally stacks = {0};
    for (size_t i = 0; i < profile->idle_count; i++)
        tally_stacks(&stacks, &profile->idle_threads[i]);
    tally_sort(&stacks);
    page_line(page, BOLD, "IDLE THREADS: %zu never left one wait, and %s not counted",
              profile->idle_count, profile->idle_count == 1 ? "is" : "are");
    for (size_t i = 0; i < stacks.count && i < rows; i++) {
        const struct sample *sample = stacks.rows[i].sample;
        AUTO_TEXT struct text text = {0};
        size_t level = innermost_own_level(selection, sample);
        if (sample->frame_count)
            add_function(&text, sample->frames[level].place, NAME_IN_CHAIN);
        if (sample->syscall) {
            text_add_string(&text, ", in ");
            add_wait(&text, sample, page->width / 3);
        }
        page_line(page, PLAIN, "%5zu  %s: %s", (size_t)stacks.rows[i].self,
                  sample->thread ? sample->thread : "", text_string(&text));
    }
    tally_deinit(&stacks);
}
