#include <string.h>
#include <unistd.h>

#include "cli/gate.h"
#include "cli/reading.h"
#include "export/export.h"
#include "views/views.h"

struct report {
    const struct settings *settings;
    const struct export_format *format; /* NULL for text */
    struct reading reading;
    struct selection selection;
};

static void write_report(FILE *stream, const void *context)
{
    const struct report *report = context;
    const struct settings *settings = report->settings;
    if (report->format) {
        export_as(report->format, stream, &report->selection, &report->reading.prompts);
        return;
    }
    struct page page = page_on(stream);
    AUTO_FREE char *next = review_command_for(settings->operands, settings->operand_count);
    view_report(&page, &report->selection,
                (struct report_options){.prompts = &report->reading.prompts,
                                        .samples_shown = settings->show.given ? settings->show.value
                                                                              : SAMPLES_SHOWN,
                                        .next = next});
}

static int deliver_and_check(struct report *report, const struct gates *gates)
{
    const struct profile *profile = &report->reading.profile;
    reading_warn_of_narrowing(&report->reading);
    narrowing_select(&report->reading.narrowing, profile, &report->selection);
    for (size_t i = 0;
         report->format && !report->format->has_warnings && i < profile->warning_count; i++)
        complain("warning: %s", profile->warnings[i]);
    const char *extension =
        report->settings->output ? strrchr(report->settings->output, '.') : NULL;
    for (size_t i = 0; extension && !report->format && i < export_format_count; i++)
        if (same_string(extension + 1, export_formats[i].name))
            complain("warning: %s gets the text report. Did you mean --format %s?",
                     report->settings->output, extension + 1);
    if (!deliver(report->settings->output, write_report, report))
        return STATUS_BAD_CALL;
    fflush(stdout);
    return gates_check(gates, &report->selection);
}

int command_report(const struct settings *settings)
{
    AUTO_ERROR struct error error = {0};
    struct report report = {settings,
                            settings->format ? &export_formats[settings->format - 1] : NULL};
    struct gates gates;
    int status = STATUS_BAD_CALL;
    if (!gates_init(&gates, &settings->fail_above, &error))
        complain("%s", error.message);
    else if (report.format && report.format->is_binary && !settings->output &&
             isatty(STDOUT_FILENO))
        complain("%s is not text, so name a file for it with -o.", report.format->name);
    else if (reading_load(&report.reading, settings, settings->operands, settings->operand_count))
        status = deliver_and_check(&report, &gates);
    selection_deinit(&report.selection);
    reading_deinit(&report.reading);
    gates_deinit(&gates);
    return status;
}
