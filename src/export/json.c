#include "export/json.h"

#include <inttypes.h>
#include <math.h>

#include "analysis/conclusion.h"
#include "analysis/estimate.h"
#include "analysis/label_rows.h"
#include "analysis/processes.h"
#include "analysis/tags.h"
#include "analysis/time_use.h"
#include "analysis/timed_calls.h"
#include "analysis/values.h"
#include "base/escape.h"
#include "export/export.h"
#include "hints/findings.h"
#include "profile/labels.h"

static json_t *with_estimate_among(json_t *row, const struct selection *selection, uint64_t seen,
                                   uint64_t of)
{
    struct estimate whole = selection_share_of_whole(selection, seen, of);
    struct estimate estimate = selection_share(selection, seen, of);
    if (!selection->has_speedups)
        whole.share = whole.low = whole.high = NAN;
    json_object_update_new(row, json_pack("{so so sf so so so so so}", "seen", json_count(seen),
                                          "of", json_count(of), "estimate", estimate.share, "low",
                                          json_if_known(estimate.low), "high",
                                          json_if_known(estimate.high), "speedup",
                                          json_if_known(speedup_from(whole.share)), "speedup_low",
                                          json_if_known(speedup_from(whole.low)), "speedup_high",
                                          json_if_known(speedup_from(whole.high))));
    return row;
}

static json_t *with_estimate(json_t *row, const struct selection *selection, uint64_t seen)
{
    return with_estimate_among(row, selection, seen, selection->n);
}

static json_t *time_of(const struct selection *selection)
{
    struct time_use use;
    return time_use_of(selection, &use)
               ? json_pack("{sf sf sf sf}", "running", use.running, "ready", use.ready, "waiting",
                           use.waiting, "kernel", use.kernel)
               : json_null();
}

static json_t *scope_of(const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    const struct histogram *times = &scope->call_times;
    json_t *call_seconds =
        !times->count || !scope->has_every_call || selection->n != selection->whole_n
            ? json_null()
            : json_pack("{sfsfsfsfsf}", "total", times->total, "mean", times->total / times->count,
                        "median", histogram_quantile(times, 0.5), "p99",
                        histogram_quantile(times, 0.99), "max", times->max);
    return json_pack("{sosososososososo}", "function", json_text(scope->function), "time",
                     time_of(selection), "method", json_text(scope_method_name(scope->method)),
                     "seconds", json_if_known(selection_seconds(selection, selection->n)), "calls",
                     scope->has_every_call ? json_count(scope->calls) : json_null(), "call_seconds",
                     call_seconds, "followed", json_text(following_name(scope->following)),
                     "calls_seen", json_count(scope->calls));
}

static json_t *run_of(const struct run *run)
{
    json_t *row =
        json_pack("{so so so so so so so}", "exit_code",
                  run->exit_code < 0 ? json_null() : json_count(run->exit_code), "signal",
                  json_count_or_null(run->signal), "wall_seconds", json_if_known(run->wall_seconds),
                  "user_seconds", json_if_known(run->user_seconds), "system_seconds",
                  json_if_known(run->system_seconds), "host", json_text(run->host), "rank",
                  json_text(run->rank));
    const char *names[] = {"max_rss_kb", "minor_faults", "major_faults", "context_switches"};
    uint64_t counts[] = {run->max_rss_kb, run->minor_faults, run->major_faults,
                         run->context_switches};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        json_object_set_new(row, names[i],
                            run->user_seconds < 0 ? json_null() : json_count(counts[i]));
    return row;
}

static json_t *runs_of(const struct profile *profile)
{
    json_t *list = json_array();
    for (size_t i = 0; i < profile->run_count; i++)
        json_array_append_new(list, run_of(&profile->runs[i]));
    return list;
}

static json_t *processes_of(const struct selection *selection)
{
    struct tally processes = {0};
    tally_processes(&processes, selection);
    json_t *list = json_array();
    for (size_t i = 0; i < processes.count; i++) {
        const struct row *row = &processes.rows[i];
        const struct run *run = profile_run_of(selection->profile, row->sample);
        AUTO_FREE char *label = process_label(selection->profile, row->last_counted);
        json_array_append_new(
            list, with_estimate(
                      json_pack("{so so so so so so so sn}", "name", json_text(label), "pid",
                                json_count_or_null(row->sample->pid), "host", json_text(run->host),
                                "rank", json_text(run->rank), "file", json_text(run->file),
                                "waiting", json_count(row->waiting), "seconds",
                                json_if_known(selection_seconds(selection, row->seen)), "differs"),
                      selection, row->seen));
    }
    size_t count;
    AUTO_FREE struct oddity *oddities = find_oddities(&processes, selection, &count);
    for (const struct oddity *odd = oddities; odd < oddities + count; odd++)
        json_object_set_new(json_array_get(list, odd->process - processes.rows), "differs",
                            json_pack("{sososf}", "function", json_text(odd->place->function),
                                      "seen", json_count(odd->seen), "others", odd->others));
    tally_deinit(&processes);
    return list;
}

static json_t *ranks_of(const struct selection *selection, bool by_line)
{
    struct tally tally = {0};
    (by_line ? tally_lines : tally_functions)(&tally, selection);
    json_t *list = json_array();
    for (const struct row *row = tally.rows; row < tally.rows + tally.count; row++) {
        const struct place *place = row->place;
        json_t *item =
            by_line ? json_pack("{sososo}", "file", json_text(place->file), "line",
                                json_count(place->line), "function", json_text(place->function))
                    : json_pack("{so}", "name", json_text(place->function));
        json_object_set_new(item, "self", json_count(row->self));
        json_object_set_new(item, "waiting", json_count(row->waiting));
        json_object_set_new(item, "seconds",
                            json_if_known(selection_seconds(selection, row->seen)));
        json_array_append_new(list, with_estimate(item, selection, row->seen));
    }
    tally_deinit(&tally);
    return list;
}

static json_t *wait_of(const struct sample *sample)
{
    return json_pack("{sososo}", "syscall", json_text(sample->syscall), "kind",
                     json_text(sample->wait_kind), "target", json_text(sample->target));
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
    return json_pack("{sososososo}", "pid", json_count_or_null(last->pid), "tid",
                     json_count_or_null(last->tid), "name", json_text(last->thread), "waiting",
                     json_count(row->waiting), "cpu_seconds", json_if_known(last->cpu_seconds));
}

static json_t *blocker_row(const struct selection *selection, const struct row *row)
{
    (void)selection;
    return json_pack("{sososo}", "function", json_text(row->place->function), "file",
                     json_text(row->place->file), "line", json_count_or_null(row->place->line));
}

static json_t *module_row(const struct selection *selection, const struct row *row)
{
    (void)selection;
    return json_pack("{so}", "module", json_text(row->place->module));
}

static json_t *label_of(const struct profile *profile, const char *name, double sampled_seconds)
{
    const struct label *label =
        profile->scope.has_every_call ? profile_find_label(profile, name) : NULL;
    return json_pack("{sososo}", "name", json_text(name), "calls",
                     label ? json_count(label->calls) : json_null(), "seconds",
                     json_if_known(label ? label->seconds : sampled_seconds));
}

static json_t *label_row(const struct selection *selection, const struct row *row)
{
    return label_of(selection->profile, row->sample->label,
                    selection_seconds(selection, row->seen));
}

static json_t *label_groups_of(const struct selection *selection)
{
    struct label_rows rows;
    label_rows_init(&rows, selection);
    json_t *list = json_array();
    for (const struct label_row *row = rows.items; row < rows.items + rows.count; row++) {
        const struct histogram *times =
            row->calls && row->calls->times.count ? &row->calls->times : NULL;
        json_t *item =
            json_pack("{so so so so}", "name", json_text(row->name), "calls_seen",
                      json_count(row->calls ? row->calls->calls : 0), "median_seconds",
                      json_if_known(times ? histogram_quantile(times, 0.5) : UNKNOWN_SECONDS),
                      "max_seconds", json_if_known(times ? times->max : UNKNOWN_SECONDS));
        json_array_append_new(list, with_estimate(item, selection, row->seen));
    }
    label_rows_deinit(&rows);
    return list;
}

static json_t *slowest_calls_of(const struct selection *selection)
{
    size_t count;
    AUTO_FREE struct timed_call *calls = timed_calls_of(selection, &count);
    json_t *list = json_array();
    for (size_t i = 0; i < count && i < SLOWEST_CALLS; i++) {
        const struct sample *stack = calls[i].stack;
        const struct place *place = timed_call_place(selection, &calls[i]);
        json_t *mostly =
            place ? json_pack("{so so so}", "function", json_text(place->function), "file",
                              json_text(place->file), "line", json_count_or_null(place->line))
                  : json_null();
        json_array_append_new(
            list,
            json_pack("{so so sf sb so so so so so so}", "call", json_count(stack->call), "label",
                      json_text(stack->label), "seconds", stack->call_seconds, "at_least",
                      stack->call_is_partial, "began", json_if_known(calls[i].began), "run",
                      json_count_or_null(stack->run), "pid", json_count_or_null(stack->pid), "tid",
                      json_count_or_null(stack->tid), "seen", json_count(calls[i].seen), "mostly",
                      mostly));
    }
    return list;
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
                list, with_estimate(label_of(profile, profile->labels[i].name, 0), selection, 0));
    tally_deinit(&tally);
    return list;
}

json_t *json_value_row(const struct selection *selection, const struct repeated_value *value)
{
    return with_estimate(json_pack("{sososo}", "name", json_text(value->name), "function",
                                   json_text(value->function), "value", json_text(value->value)),
                         selection, value->seen);
}

static json_t *values_of(const struct selection *selection)
{
    struct repeated_values values;
    repeated_values_init(&values, selection);
    json_t *list = json_array();
    for (size_t i = 0; i < values.count; i++)
        json_array_append_new(list, json_value_row(selection, &values.items[i]));
    repeated_values_deinit(&values);
    return list;
}

static json_t *tags_of(const struct selection *selection)
{
    AUTO_FREE struct tag_count *counts = count_tags(selection);
    json_t *list = json_array();
    for (const struct tag_count *tag = counts; tag < counts + selection->profile->tag_count; tag++)
        json_array_append_new(
            list, with_estimate_among(json_pack("{so}", "name", json_text(tag->tag->name)),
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
            list, with_estimate(json_pack("{sosososo}", "name", json_text(findings[i].hint->name),
                                          "blocker", json_text(findings[i].relation), "evidence",
                                          json_text(findings[i].evidence), "question",
                                          json_text(findings[i].hint->question)),
                                selection, findings[i].seen));
    return list;
}

static json_t *frame_of(const struct frame *frame)
{
    json_t *variables = json_array();
    for (size_t i = 0; i < frame->variable_count; i++)
        json_array_append_new(variables,
                              json_pack("{sososb}", "name", json_text(frame->variables[i].name),
                                        "value", json_text(frame->variables[i].value), "argument",
                                        frame->variables[i].argument));
    const struct place *place = frame->place;
    return json_pack("{sosososososo}", "function", json_text(place->function), "file",
                     json_text(place->file), "line", json_count_or_null(place->line), "address",
                     frame->address ? json_sprintf("0x%" PRIx64, frame->address) : json_null(),
                     "module", json_text(place->module), "variables", variables);
}

static json_t *frames_of(const struct sample *sample)
{
    json_t *frames = json_array();
    for (size_t i = 0; i < sample->frame_count; i++)
        json_array_append_new(frames, frame_of(&sample->frames[i]));
    return frames;
}

static json_t *blocker_of(const struct sample *waiter)
{
    const struct sample *blocker = waiter->blocker;
    if (!blocker)
        return json_null();
    return json_pack("{so so so so so so sb so}", "relation", json_text(blocker->relation), "pid",
                     json_count_or_null(blocker->pid), "tid", json_count_or_null(blocker->tid),
                     "thread", json_text(blocker->thread), "wait",
                     blocker->waiting ? wait_of(blocker) : json_null(), "frames",
                     frames_of(blocker), "deadlock", blocker->is_deadlock, "blocker",
                     blocker_of(blocker));
}

static json_t *sample_of(const struct sample *sample)
{
    json_t *watches = json_object();
    for (size_t i = 0; i < sample->watch_count; i++) {
        AUTO_FREE char *name = escape_invalid_utf8(sample->watches[i].name);
        json_object_set_new_nocheck(watches, name, json_text(sample->watches[i].value));
    }
    return json_pack("{sosbsosososososososososososososbsoso}", "call_seconds",
                     json_if_known(sample->call_seconds), "call_at_least", sample->call_is_partial,
                     "id", json_count(sample->id), "weight", json_count(sample->weight), "run",
                     json_count_or_null(sample->run), "call", json_count_or_null(sample->call),
                     "seconds", json_if_known(sample->seconds), "pid",
                     json_count_or_null(sample->pid), "tid", json_count_or_null(sample->tid),
                     "thread", json_text(sample->thread), "label", json_text(sample->label),
                     "syscall", json_text(sample->syscall), "wait",
                     sample->waiting ? wait_of(sample) : json_null(), "tags",
                     json_texts(sample->tags, sample->tag_count), "watches", watches, "truncated",
                     sample->truncated, "frames", frames_of(sample), "blocker", blocker_of(sample));
}

json_t *json_findings(const struct selection *selection, const struct prompts *prompts)
{
    const struct profile *profile = selection->profile;
    const struct histogram *pauses = &profile->pauses;
    json_t *report = json_pack(
        "{so so so so so so s{soso}}", "format", json_count(JSON_REPORT_FORMAT), "command",
        profile->command_count ? json_texts(profile->command, profile->command_count) : json_null(),
        "n", json_count(selection->n), "interval_seconds",
        json_if_known(selection->whole_n ? selection_seconds(selection, 1) : -1), "scope",
        scope_of(selection), "runs", runs_of(profile), "pauses", "count", json_count(pauses->count),
        "median_seconds", json_if_known(pauses->count ? histogram_quantile(pauses, 0.5) : -1));
    struct conclusion conclusion;
    conclusion_init(&conclusion, selection);
    json_object_set_new(report, "finding",
                        json_texts((const char *const *)conclusion.sentences, conclusion.count));
    conclusion_deinit(&conclusion);
    json_object_set_new(report, "functions", ranks_of(selection, false));
    json_object_set_new(report, "lines", ranks_of(selection, true));
    json_object_set_new(report, "threads", rows_of(selection, tally_threads, thread_row));
    json_object_set_new(report, "processes", processes_of(selection));
    json_object_set_new(report, "waits", rows_of(selection, tally_waits, wait_row));
    json_object_set_new(report, "blockers", rows_of(selection, tally_blockers, blocker_row));
    json_object_set_new(report, "labels", rows_of(selection, tally_labels, label_row));
    json_object_set_new(report, "label_groups", label_groups_of(selection));
    json_object_set_new(report, "slowest_calls", slowest_calls_of(selection));
    json_object_set_new(report, "missing_symbols",
                        rows_of(selection, tally_missing_symbols, module_row));
    json_object_set_new(report, "tags", tags_of(selection));
    json_object_set_new(report, "hints", hints_of(selection, prompts));
    json_object_set_new(report, "warnings", json_texts(profile->warnings, profile->warning_count));
    return allocated(report);
}

/* Samples go out one by one, so that a large profile is never in memory twice. */
void export_json(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    const struct profile *profile = selection->profile;
    json_t *report = json_findings(selection, prompts);
    json_object_set_new(report, "values", values_of(selection));
    json_put_members(stream, report);
    fputs(",\n\"idle_threads\": [", stream);
    for (size_t i = 0; i < profile->idle_count; i++)
        json_put(stream, i ? ",\n" : "\n", sample_of(&profile->idle_threads[i]));
    fputs("],\n\"samples\": [", stream);
    for (size_t i = 0; i < selection->count; i++)
        json_put(stream, i ? ",\n" : "\n", sample_of(selection->samples[i]));
    fputs("]}\n", stream);
}
