#include "export/export.h"
#include "export/json.h"

static json_t *function_of(const struct change *change)
{
    return json_pack("{so}", "name", json_text(change_row(change)->place->function));
}

static json_t *line_of(const struct change *change)
{
    const struct place *place = change_row(change)->place;
    const struct row *before = change->rows[BEFORE], *after = change->rows[AFTER];
    return json_pack("{so so so so so sb}", "file", json_text(place->file), "line",
                     json_count(place->line), "function", json_text(place->function), "before_line",
                     json_count_or_null(before ? before->place->line : 0), "after_line",
                     json_count_or_null(after ? after->place->line : 0), "predicted",
                     change->is_predicted);
}

static json_t *wait_of(const struct change *change)
{
    const struct sample *sample = change_row(change)->sample;
    return json_pack("{sososo}", "syscall", json_text(sample->syscall), "kind",
                     json_text(sample->wait_kind), "target", json_text(sample->target));
}

static json_t *with_figures(json_t *row, const struct diff *diff, const struct change *change)
{
    json_object_update_new(
        row, json_pack("{so so so so sb}", "before_seconds",
                       json_if_known(diff->per ? change->cost[BEFORE] : -1), "after_seconds",
                       json_if_known(diff->per ? change->cost[AFTER] : -1), "before_seen",
                       json_count(change->seen[BEFORE]), "after_seen",
                       json_count(change->seen[AFTER]), "significant", change->significant));
    return row;
}

static json_t *rows_of(const struct diff *diff, const struct changes *changes,
                       json_t *(*describe)(const struct change *))
{
    json_t *rows = json_array();
    for (size_t i = 0; i < changes->count; i++)
        json_array_append_new(rows,
                              with_figures(describe(&changes->items[i]), diff, &changes->items[i]));
    return rows;
}

static json_t *speedup_of(double speedup, double low, double high)
{
    return json_pack("{sososo}", "speedup", json_if_known(speedup), "low", json_if_known(low),
                     "high", json_if_known(high));
}

void export_diff_json(FILE *stream, const struct diff *diff)
{
    const struct estimate *predicted = &diff->predicted;
    json_t *report = json_pack("{siso}", "format", JSON_REPORT_FORMAT, "per", json_text(diff->per));
    json_object_update_new(report, speedup_of(diff->speedup, diff->low, diff->high));
    json_object_update_new(
        with_figures(report, diff, &diff->whole),
        json_pack(
            "{so so so so so so}", "blockers", rows_of(diff, &diff->blockers, line_of), "predicted",
            predicted->of ? speedup_of(speedup_from(predicted->share), speedup_from(predicted->low),
                                       speedup_from(predicted->high))
                          : json_null(),
            "functions", rows_of(diff, &diff->functions, function_of), "lines",
            rows_of(diff, &diff->lines, line_of), "waits", rows_of(diff, &diff->waits, wait_of),
            "warnings", json_texts((const char *const *)diff->warnings, diff->warning_count)));
    json_put_members(stream, report);
    fputs("}\n", stream);
}
