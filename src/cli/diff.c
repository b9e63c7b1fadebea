#include "cli/reading.h"
#include "export/export.h"
#include "views/views.h"

enum { DIFF_AS_TEXT, DIFF_AS_JSON };

struct comparison {
    const struct settings *settings;
    struct diff diff;
};

static void write_diff(FILE *stream, const void *context)
{
    const struct comparison *comparison = context;
    struct page page = page_on(stream);
    if (comparison->settings->format == DIFF_AS_JSON)
        export_diff_json(stream, &comparison->diff);
    else
        view_diff(&page, &comparison->diff);
}

static bool compare(const struct settings *settings, struct reading readings[2])
{
    struct comparison comparison = {settings};
    struct diff *diff = &comparison.diff;
    struct selection selections[2];
    for (enum side side = BEFORE; side <= AFTER; side++) {
        reading_warn_of_narrowing(&readings[side]);
        narrowing_select(&readings[side].narrowing, &readings[side].profile, &selections[side]);
    }
    diff_init(diff, &selections[BEFORE], &selections[AFTER]);
    for (enum side side = BEFORE; side <= AFTER; side++)
        for (size_t i = 0; i < readings[side].profile.warning_count; i++)
            *APPEND(diff->warnings, diff->warning_count) =
                xasprintf("%s: %s", settings->operands[side], readings[side].profile.warnings[i]);
    bool done = deliver(settings->output, write_diff, &comparison);
    diff_deinit(diff);
    selection_deinit(&selections[BEFORE]);
    selection_deinit(&selections[AFTER]);
    return done;
}

int command_diff(const struct settings *settings)
{
    if (settings->operand_count != 2) {
        complain("diff needs two files. After a second run: midstride diff midstride.xml.old "
                 "midstride.xml");
        return STATUS_BAD_CALL;
    }
    struct reading readings[2] = {0};
    bool done = reading_load(&readings[BEFORE], settings, &settings->operands[BEFORE], 1) &&
                reading_load(&readings[AFTER], settings, &settings->operands[AFTER], 1) &&
                compare(settings, readings);
    reading_deinit(&readings[BEFORE]);
    reading_deinit(&readings[AFTER]);
    return done ? 0 : STATUS_BAD_CALL;
}
