#include "base/output_file.h"
#include "cli/reading.h"
#include "export/json.h"
#include "views/views.h"

enum format { FORMAT_TEXT, FORMAT_JSON };

static void write_report(FILE *stream, const struct settings *settings,
                         const struct selection *selection, const struct prompts *prompts)
{
    if (settings->format == FORMAT_JSON) {
        export_json(stream, selection, prompts);
        return;
    }
    struct page page = page_on(stream);
    AUTO_FREE char *next = review_command_for(settings->operands, settings->operand_count);
    view_report(&page, selection,
                (struct report_options){.prompts = prompts,
                                        .samples_shown = settings->show.given ? settings->show.value
                                                                              : SAMPLES_SHOWN,
                                        .next = next});
}

static bool deliver(const struct settings *settings, const struct selection *selection,
                    const struct prompts *prompts)
{
    if (!settings->output || same_string(settings->output, "-")) {
        write_report(stdout, settings, selection, prompts);
        return true;
    }
    AUTO_ERROR struct error error = {0};
    struct output_file file;
    if (output_file_open(&file, settings->output, 0600, &error)) {
        write_report(file.stream, settings, selection, prompts);
        if (output_file_commit(&file, true, &error))
            return true;
    }
    complain("%s. Choose another place with -o.", error.message);
    return false;
}

static void warn(void *profile, const char *warning)
{
    profile_warn(profile, "%s", warning);
}

int command_report(const struct settings *settings)
{
    struct reading reading;
    bool done = reading_load(&reading, settings);
    if (done) {
        struct selection selection;
        reading_check_narrowing(&reading, warn, &reading.profile);
        narrowing_select(&reading.narrowing, &reading.profile, &selection);
        done = deliver(settings, &selection, &reading.prompts);
        selection_deinit(&selection);
    }
    reading_deinit(&reading);
    return done ? 0 : STATUS_BAD_CALL;
}
