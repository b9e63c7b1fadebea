#include "export/export.h"

#include "analysis/blockers.h"

const struct export_format export_formats[] = {
    {"json", export_json, .has_warnings = true},
    {"folded", export_folded, .has_only_stacks = true},
    {"callgrind", export_callgrind, .has_only_stacks = true},
    {"speedscope", export_speedscope, .has_only_stacks = true},
    {"pprof", export_pprof, .is_binary = true, .has_only_stacks = true},
    {"csv", export_csv},
    {"html", export_html, .has_warnings = true},
};
const size_t export_format_count = COUNT_OF(export_formats);

void export_as(const struct export_format *format, FILE *stream, const struct selection *selection,
               const struct prompts *prompts)
{
    struct stacked stacked = {0};
    if (format->has_only_stacks)
        stacked_init(&stacked, selection);
    format->write(stream, format->has_only_stacks ? &stacked.selection : selection, prompts);
    stacked_deinit(&stacked);
}
