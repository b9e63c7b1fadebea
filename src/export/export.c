#include "export/export.h"

const struct export_format export_formats[] = {
    {"json", export_json, .has_warnings = true},
    {"folded", export_folded},
    {"callgrind", export_callgrind},
    {"speedscope", export_speedscope},
    {"pprof", export_pprof, .is_binary = true},
    {"csv", export_csv},
    {"html", export_html, .has_warnings = true},
};
const size_t export_format_count = COUNT_OF(export_formats);
