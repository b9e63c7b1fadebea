/* The formats for other programs to read (docs/exports.md), behind one table. */
#pragma once

#include <stdio.h>

#include "analysis/diff.h"
#include "base/error.h"
#include "hints/prompts.h"

/* The table's names, in its order. */
#define EXPORT_FORMAT_NAMES "json|folded|callgrind|speedscope|pprof|csv|html"

typedef void export_function(FILE *stream, const struct selection *selection,
                             const struct prompts *prompts);

struct export_format {
    const char *name;
    export_function *write;
    bool has_warnings, is_binary;
    bool has_only_stacks; /* so a blocker's frames go on top of the waiting stack */
};

extern const struct export_format export_formats[];
extern const size_t export_format_count;

void export_as(const struct export_format *format, FILE *stream, const struct selection *selection,
               const struct prompts *prompts);

export_function export_json, export_folded, export_callgrind, export_speedscope, export_pprof,
    export_csv, export_html;

void export_diff_json(FILE *stream, const struct diff *diff);
