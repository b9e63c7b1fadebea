/* Fills in html/page.html. The data is what html/report.js reads. */
#include <string.h>

#include "analysis/blockers.h"
#include "analysis/label_rows.h"
#include "analysis/short_name.h"
#include "analysis/time_use.h"
#include "analysis/timed_calls.h"
#include "base/embed.h"
#include "base/text.h"
#include "export/export.h"
#include "export/json.h"
#include "profile/labels.h"
#include "profile/names.h"

EMBED(html_page, "src/export/html/page.html");
EMBED(html_style, "src/export/html/style.css");
EMBED(html_common, "src/export/html/common.js");
EMBED(html_estimates, "src/export/html/estimates.js");
EMBED(html_facets, "src/export/html/facets.js");
EMBED(html_selection, "src/export/html/selection.js");
EMBED(html_tables, "src/export/html/tables.js");
EMBED(html_calls, "src/export/html/calls.js");
EMBED(html_timeline, "src/export/html/timeline.js");
EMBED(html_samples, "src/export/html/samples.js");
EMBED(html_flame, "src/export/html/flame.js");
EMBED(html_report, "src/export/html/report.js");

enum { MOST_VALUES = 30, LONGEST_SHORT_NAME = 60 };

/* Variables repeat from sample to sample, so frames refer to them by number. */
struct variable_table {
    struct map keys;
    json_t *rows;
};

static json_t *variable_number(struct variable_table *table, const struct frame *frame,
                               const struct variable *variable)
{
    bool is_noise = variable_is_noise(frame, variable);
    uintptr_t key[] = {(uintptr_t)variable->name, (uintptr_t)variable->value, is_noise};
    size_t number = map_add(&table->keys, key, sizeof key);
    if (number == json_array_size(table->rows))
        json_array_append_new(
            table->rows, json_pack("[oob]", json_text(variable->name),
                                   json_text(value_without_address(variable->value)), is_noise));
    return json_count(number);
}

static json_t *numbers_of_values(const struct sample *sample, const struct repeated_values *values)
{
    json_t *numbers = json_array();
    for (size_t i = 0; sample && i < values->count; i++)
        if (sample_has_value(sample, &values->items[i]))
            json_array_append_new(numbers, json_count(i));
    return numbers;
}

static json_t *telling_values(struct repeated_values *values, const struct selection *selection)
{
    json_t *rows = json_array();
    repeated_values_init(values, selection);
    repeated_values_keep_telling(values, OF_VARIABLES | OF_COMMANDS, selection->n, MOST_VALUES);
    for (size_t i = 0; i < values->count; i++)
        json_array_append_new(rows, json_value_row(selection, &values->items[i]));
    return rows;
}

static json_t *sample_of(const struct profile *profile, const struct sample *sample,
                         struct variable_table *variables)
{
    json_t *frames = json_array(), *watches = json_array();
    for (const struct frame *frame = sample->frames; frame < sample->frames + sample->frame_count;
         frame++) {
        json_t *numbers = json_pack("[o]", json_count(frame->place->number));
        for (size_t i = 0; i < frame->variable_count; i++)
            json_array_append_new(numbers, variable_number(variables, frame, &frame->variables[i]));
        json_array_append_new(frames, numbers);
    }
    for (size_t i = 0; i < sample->watch_count; i++)
        json_array_append_new(watches, json_pack("[oo]", json_text(sample->watches[i].name),
                                                 json_text(sample->watches[i].value)));
    json_t *blocker =
        sample->blocker ? sample_of(profile, sample->blocker, variables) : json_null();
    json_t *of_wait =
        json_pack("{so so so so sb sb so}", "blocker", blocker, "kind",
                  json_text(sample->wait_kind), "relation", json_text(sample->relation), "marker",
                  sample->marker ? json_count(sample->marker->number) : json_null(), "deadlock",
                  sample->is_deadlock, "unfollowed", sample->is_unfollowed, "started",
                  json_count(frames_after_start(sample)));
    AUTO_FREE char *group = sample->label ? label_group_name(profile, sample->label) : NULL;
    json_t *row = json_pack(
        "{so sb so so so so so so so so so so so so so sb sb so so so so}", "group",
        json_text(group), "atLeast", sample->call_is_partial, "id", json_count(sample->id), "file",
        json_text(profile_run_of(profile, sample)->file), "process", json_text(sample->process),
        "weight", json_count(sample->weight), "call", json_count_or_null(sample->call), "took",
        json_if_known(sample->call_seconds), "at", json_if_known(sample->seconds), "pid",
        json_count_or_null(sample->pid), "tid", json_count_or_null(sample->tid), "thread",
        json_text(sample->thread), "label", json_text(sample->label), "syscall",
        json_text(sample->syscall), "target", json_text(sample->target), "waiting", sample->waiting,
        "cut", sample->truncated, "inScope", json_count(sample->frames_in_scope), "tags",
        json_texts(sample->tags, sample->tag_count), "watches", watches, "frames", frames);
    json_object_update_new(row, of_wait);
    json_object_update_new(
        row,
        json_pack("{so sf so}", "run", json_count(sample->run), "clump", sample->clump, "began",
                  json_if_known(sample->call_began ? sample->call_began : UNKNOWN_SECONDS)));
    return row;
}

static json_t *places_of(const struct selection *selection)
{
    json_t *places = json_array();
    for (size_t i = 0; i < selection->profile->place_count; i++) {
        const struct place *place = selection->profile->places[i];
        AUTO_FREE char *name = short_name(place->function, LONGEST_SHORT_NAME);
        json_array_append_new(
            places, json_pack("{so so so so so sb}", "function", json_text(place->function), "name",
                              json_text(name), "file", json_text(place->file), "line",
                              json_count_or_null(place->line), "module", json_text(place->module),
                              "mine", selection->mine[i]));
    }
    return places;
}

static json_t *sources_of(const struct profile *profile)
{
    struct map files = {0};
    json_t *sources = json_array();
    for (size_t i = 0; i < profile->source_count; i++) {
        const struct source_key *key = profile_source_key(profile, i);
        size_t file = map_add(&files, &key->file, sizeof key->file);
        if (file == json_array_size(sources))
            json_array_append_new(sources, json_pack("[o[]]", json_text(key->file)));
        json_array_append_new(
            json_array_get(json_array_get(sources, file), 1),
            json_pack("[oo]", json_count(key->line), json_text(profile->source_texts[i])));
    }
    map_deinit(&files);
    return sources;
}

static json_t *call_times_of(const struct selection *selection)
{
    const struct histogram *times = &selection->profile->scope.call_times;
    json_t *bins = json_array();
    for (size_t i = 0; selection->n == selection->whole_n && i < times->bin_count; i++)
        json_array_append_new(
            bins, json_pack("[oo]", json_if_known(times->bins[i].total / times->bins[i].count),
                            json_count(times->bins[i].count)));
    return bins;
}

/* The measured time of each of the report's label groups. */
static json_t *label_seconds_of(const struct selection *selection)
{
    struct label_rows rows;
    label_rows_init(&rows, selection);
    json_t *list = json_array();
    for (const struct label_row *row = rows.items; row < rows.items + rows.count; row++)
        json_array_append_new(list,
                              json_if_known(row->seconds > 0 ? row->seconds : UNKNOWN_SECONDS));
    label_rows_deinit(&rows);
    return list;
}

/* What the page needs to make estimates of its own. */
static json_t *basis_of(const struct selection *selection)
{
    return json_pack("{sb sb s[ff] so so}", "has_ranges", !selection->profile->lacks_sample_count,
                     "has_speedups", selection->has_speedups, "whole_clumps",
                     selection->whole_clumps.share, selection->whole_clumps.size, "narrowed_by",
                     json_text(selection->narrowed_by), "label_seconds",
                     label_seconds_of(selection));
}

static void put_data(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    const struct profile *profile = selection->profile;
    struct repeated_values values, blocker_values;
    struct selection blockers;
    select_blockers(&blockers, selection, NULL, NULL);
    json_t *report = json_findings(selection, prompts);
    json_object_set_new(report, "blocker_values", telling_values(&blocker_values, &blockers));
    selection_deinit(&blockers);
    AUTO_FREE char *subject = profile_subject(profile);
    AUTO_FREE char *following = describe_following(&profile->scope);
    json_object_update_new(
        report, json_pack("{so so so so so so so so}", "following", json_text(following), "subject",
                          json_text(subject), "whole_n", json_count(selection->whole_n), "idle",
                          json_count(profile->idle_count), "values",
                          telling_values(&values, selection), "places", places_of(selection),
                          "sources", sources_of(profile), "call_times", call_times_of(selection)));
    AUTO_FREE char *use = describe_time_use(selection), *explanation = explain_time_use(selection);
    json_object_update_new(report, json_pack("{soso}", "time_use", json_text(use), "time_explained",
                                             json_text(explanation)));
    json_object_update_new(report, basis_of(selection));
    static const char *const counted_by_page[] = {"functions", "lines",    "threads",
                                                  "waits",     "blockers", "labels"};
    for (size_t i = 0; i < COUNT_OF(counted_by_page); i++)
        json_object_del(report, counted_by_page[i]);
    json_put_in_html(stream, "{\"report\":", report);

    struct variable_table variables = {.rows = json_array()};
    AUTO_FREE const struct sample **order = selection_random_order(selection);
    fputs(",\n\"samples\":[", stream);
    for (size_t i = 0; i < selection->count; i++) {
        json_t *row = sample_of(profile, order[i], &variables);
        json_object_set_new(row, "values", numbers_of_values(order[i], &values));
        json_object_set_new(row, "blockerValues",
                            numbers_of_values(root_blocker(order[i]), &blocker_values));
        json_put_in_html(stream, i ? ",\n" : "", row);
    }
    json_put_in_html(stream, "],\n\"variables\":", variables.rows);
    fputc('}', stream);
    map_deinit(&variables.keys);
    repeated_values_deinit(&values);
    repeated_values_deinit(&blocker_values);
}

/* Writes the page up to the marker, and returns what follows it. */
static const char *put_page_until(FILE *stream, const char *page, const char *marker)
{
    const char *end = strstr(page, marker);
    fwrite(page, 1, end - page, stream);
    return end + strlen(marker);
}

void export_html(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    const char *page = put_page_until(stream, html_page, "/* style */");
    fputs(html_style, stream);
    page = put_page_until(stream, page, "/* data */");
    put_data(stream, selection, prompts);
    page = put_page_until(stream, page, "/* scripts */");
    const char *const rest[] = {html_common, html_estimates, html_facets,   html_selection,
                                html_tables, html_calls,     html_timeline, html_samples,
                                html_flame,  html_report,    page};
    for (size_t i = 0; i < COUNT_OF(rest); i++)
        fputs(rest[i], stream);
}
