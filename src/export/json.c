#include "export/json.h"

#include <inttypes.h>
#include <jansson.h>

#include "analysis/estimate.h"
#include "analysis/tags.h"
#include "analysis/values.h"
#include "base/escape.h"
#include "hints/findings.h"

enum { JSON_REPORT_FORMAT = 1 };

static json_t *text(const char *bytes)
{
    AUTO_FREE char *valid = bytes ? escape_invalid_utf8(bytes) : NULL;
    return valid ? json_string_nocheck(valid) : json_null();
}

static json_t *seconds(double value)
{
    return value >= 0 ? json_real(value) : json_null();
}

static json_t *count(uint64_t value)
{
    return json_integer((json_int_t)value);
}

static json_t *count_or_null(uint64_t value)
{
    return value ? count(value) : json_null();
}

static json_t *texts(const char *const strings[], size_t string_count)
{
    json_t *list = json_array();
    for (size_t i = 0; i < string_count; i++)
        json_array_append_new(list, text(strings[i]));
    return list;
}

static json_t *with_estimate_among(json_t *row, const struct selection *selection, uint64_t seen,
                                   uint64_t of)
{
    double whole_share = estimate_in_whole(seen, of, selection->n, selection->whole_n).share;
    struct estimate estimate = estimate_of(seen, of);
    json_object_update_new(
        row,
        json_pack("{sososfsfsfso}", "seen", count(seen), "of", count(of), "estimate",
                  estimate.share, "low", estimate.low, "high", estimate.high, "speedup",
                  selection->has_speedups ? json_real(speedup_from(whole_share)) : json_null()));
    return row;
}

static json_t *with_estimate(json_t *row, const struct selection *selection, uint64_t seen)
{
    return with_estimate_among(row, selection, seen, selection->n);
}

static json_t *scope_of(const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    const struct histogram *times = &scope->call_times;
    json_t *call_seconds =
        !times->count
            ? json_null()
            : json_pack("{sfsfsfsfsf}", "total", times->total, "mean", times->total / times->count,
                        "median", histogram_quantile(times, 0.5), "p99",
                        histogram_quantile(times, 0.99), "max", times->max);
    return json_pack("{sososososo}", "function", text(scope->function), "method",
                     text(scope_method_name(scope->method)), "seconds",
                     seconds(selection_seconds(selection, selection->n)), "calls",
                     scope->method == SCOPE_BREAKPOINT ? count(scope->calls) : json_null(),
                     "call_seconds", call_seconds);
}

static json_t *runs_of(const struct profile *profile)
{
    json_t *list = json_array();
    for (const struct run *run = profile->runs; run < profile->runs + profile->run_count; run++)
        json_array_append_new(
            list,
            json_pack("{sososososososososo}", "exit_code",
                      run->exit_code < 0 ? json_null() : count(run->exit_code), "signal",
                      count_or_null(run->signal), "wall_seconds", seconds(run->wall_seconds),
                      "user_seconds", seconds(run->user_seconds), "system_seconds",
                      seconds(run->system_seconds), "max_rss_kb", count(run->max_rss_kb),
                      "minor_faults", count(run->minor_faults), "major_faults",
                      count(run->major_faults), "context_switches", count(run->context_switches)));
    return list;
}

static json_t *ranks_of(const struct selection *selection, bool by_line)
{
    struct tally tally = {0};
    (by_line ? tally_lines : tally_functions)(&tally, selection);
    json_t *list = json_array();
    for (const struct row *row = tally.rows; row < tally.rows + tally.count; row++) {
        const struct place *place = row->place;
        json_t *item = by_line ? json_pack("{sososo}", "file", text(place->file), "line",
                                           count(place->line), "function", text(place->function))
                               : json_pack("{so}", "name", text(place->function));
        json_object_set_new(item, "self", count(row->self));
        json_object_set_new(item, "waiting", count(row->waiting));
        json_object_set_new(item, "seconds", seconds(selection_seconds(selection, row->seen)));
        json_array_append_new(list, with_estimate(item, selection, row->seen));
    }
    tally_deinit(&tally);
    return list;
}

static json_t *wait_of(const struct sample *sample)
{
    return json_pack("{soso}", "syscall", text(sample->syscall), "target", text(sample->target));
}

static json_t *wait_row(const struct selection *selection, const struct row *row)
{
    (void)selection;
    return wait_of(row->sample);
}

static json_t *thread_row(const struct selection *selection, const struct row *row)
{
    (void)selection;
    const struct sample *last = row->last_counted;
    return json_pack("{sososososo}", "pid", count_or_null(last->pid), "tid",
                     count_or_null(last->tid), "name", text(last->thread), "waiting",
                     count(row->waiting), "cpu_seconds", seconds(last->cpu_seconds));
}

static json_t *label_of(const char *name, const struct label *label, double sampled_seconds)
{
    return json_pack("{sososo}", "name", text(name), "calls",
                     label ? count(label->calls) : json_null(), "seconds",
                     seconds(label ? label->seconds : sampled_seconds));
}

static json_t *label_row(const struct selection *selection, const struct row *row)
{
    return label_of(row->sample->label, profile_find_label(selection->profile, row->sample->label),
                    selection_seconds(selection, row->seen));
}

static json_t *rows_of(const struct selection *selection,
                       void (*fill)(struct tally *, const struct selection *),
                       json_t *(*describe)(const struct selection *, const struct row *))
{
    const struct profile *profile = selection->profile;
    struct tally tally = {0};
    fill(&tally, selection);
    json_t *list = json_array();
    for (const struct row *row = tally.rows; row < tally.rows + tally.count; row++)
        json_array_append_new(list, with_estimate(describe(selection, row), selection, row->seen));
    /* Calls too quick to be sampled have their labels, too. */
    for (size_t i = 0;
         fill == tally_labels && selection->n == selection->whole_n && i < profile->label_count;
         i++)
        if (!map_find(&tally.keys, &profile->labels[i].name, sizeof(char *), NULL))
            json_array_append_new(
                list, with_estimate(label_of(profile->labels[i].name, &profile->labels[i], 0),
                                    selection, 0));
    tally_deinit(&tally);
    return list;
}

static json_t *values_of(const struct selection *selection)
{
    struct repeated_values values;
    repeated_values_init(&values, selection);
    json_t *list = json_array();
    for (const struct repeated_value *value = values.items; value < values.items + values.count;
         value++)
        json_array_append_new(
            list, with_estimate(json_pack("{sososo}", "name", text(value->name), "function",
                                          text(value->function), "value", text(value->value)),
                                selection, value->seen));
    repeated_values_deinit(&values);
    return list;
}

static json_t *tags_of(const struct selection *selection)
{
    AUTO_FREE struct tag_count *counts = count_tags(selection);
    json_t *list = json_array();
    for (const struct tag_count *tag = counts; tag < counts + selection->profile->tag_count; tag++)
        json_array_append_new(list,
                              with_estimate_among(json_pack("{so}", "name", text(tag->tag->name)),
                                                  selection, tag->seen, tag->of));
    return list;
}

static json_t *hints_of(const struct selection *selection, const struct prompts *prompts)
{
    size_t finding_count;
    AUTO_FREE struct finding *findings = find_hints(prompts, selection, &finding_count);
    json_t *list = json_array();
    for (size_t i = 0; i < finding_count; i++)
        json_array_append_new(
            list, with_estimate(json_pack("{sososo}", "name", text(findings[i].hint->name),
                                          "evidence", text(findings[i].evidence), "question",
                                          text(findings[i].hint->question)),
                                selection, findings[i].seen));
    return list;
}

static json_t *frame_of(const struct frame *frame)
{
    json_t *variables = json_array();
    for (size_t i = 0; i < frame->variable_count; i++)
        json_array_append_new(variables,
                              json_pack("{sososb}", "name", text(frame->variables[i].name), "value",
                                        text(frame->variables[i].value), "argument",
                                        frame->variables[i].argument));
    const struct place *place = frame->place;
    return json_pack("{sosososososo}", "function", text(place->function), "file", text(place->file),
                     "line", count_or_null(place->line), "address",
                     frame->address ? json_sprintf("0x%" PRIx64, frame->address) : json_null(),
                     "module", text(place->module), "variables", variables);
}

static json_t *sample_of(const struct sample *sample)
{
    json_t *frames = json_array(), *watches = json_object();
    for (size_t i = 0; i < sample->frame_count; i++)
        json_array_append_new(frames, frame_of(&sample->frames[i]));
    for (size_t i = 0; i < sample->watch_count; i++) {
        AUTO_FREE char *name = escape_invalid_utf8(sample->watches[i].name);
        json_object_set_new_nocheck(watches, name, text(sample->watches[i].value));
    }
    return json_pack("{sosososososososososososososbso}", "id", count(sample->id), "weight",
                     count(sample->weight), "run", count_or_null(sample->run), "call",
                     count_or_null(sample->call), "seconds", seconds(sample->seconds), "pid",
                     count_or_null(sample->pid), "tid", count_or_null(sample->tid), "thread",
                     text(sample->thread), "label", text(sample->label), "syscall",
                     text(sample->syscall), "wait", sample->waiting ? wait_of(sample) : json_null(),
                     "tags", texts(sample->tags, sample->tag_count), "watches", watches,
                     "truncated", sample->truncated, "frames", frames);
}

static void put(FILE *stream, const char *before, json_t *value)
{
    AUTO_FREE char *dumped =
        allocated(json_dumps(allocated(value), JSON_ENCODE_ANY | JSON_REAL_PRECISION(15)));
    fprintf(stream, "%s%s", before, dumped);
    json_decref(value);
}

static void put_member(FILE *stream, const char *key, json_t *value)
{
    fprintf(stream, ",\n\"%s\": ", key);
    put(stream, "", value);
}

/* Samples go out one by one, so that a large profile is never in memory twice. */
void export_json(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    const struct profile *profile = selection->profile;
    const struct histogram *pauses = &profile->pauses;
    put(stream, "{\"format\": ", count(JSON_REPORT_FORMAT));
    put_member(stream, "command", texts(profile->command, profile->command_count));
    put_member(stream, "n", count(selection->n));
    put_member(stream, "interval_seconds",
               seconds(selection->whole_n ? selection_seconds(selection, 1) : -1));
    put_member(stream, "scope", scope_of(selection));
    put_member(stream, "runs", runs_of(profile));
    put_member(stream, "pauses",
               json_pack("{soso}", "count", count(pauses->count), "median_seconds",
                         seconds(pauses->count ? histogram_quantile(pauses, 0.5) : -1)));
    put_member(stream, "functions", ranks_of(selection, false));
    put_member(stream, "lines", ranks_of(selection, true));
    put_member(stream, "threads", rows_of(selection, tally_threads, thread_row));
    put_member(stream, "waits", rows_of(selection, tally_waits, wait_row));
    put_member(stream, "values", values_of(selection));
    put_member(stream, "labels", rows_of(selection, tally_labels, label_row));
    put_member(stream, "tags", tags_of(selection));
    put_member(stream, "hints", hints_of(selection, prompts));
    put_member(stream, "warnings", texts(profile->warnings, profile->warning_count));
    fputs(",\n\"idle_threads\": [", stream);
    for (size_t i = 0; i < profile->idle_count; i++)
        put(stream, i ? ",\n" : "\n", sample_of(&profile->idle_threads[i]));
    fputs("],\n\"samples\": [", stream);
    for (size_t i = 0; i < selection->count; i++)
        put(stream, i ? ",\n" : "\n", sample_of(selection->samples[i]));
    fputs("]}\n", stream);
}
