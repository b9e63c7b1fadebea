#include "base/output_file.h"
#include "cli/reading.h"
#include "export/json.h"
#include "views/views.h"

enum format { FORMAT_TEXT, FORMAT_JSON };

static void write_report(FILE *stream, const struct settings *settings,
                         const struct selection *selection)
{
    if (settings->format == FORMAT_JSON) {
        export_json(stream, selection);
        return;
    }
    struct page page = page_on(stream);
    AUTO_FREE char *next = review_command_for(settings->operands, settings->operand_count);
    view_report(&page, selection,
                (struct report_options){.samples_shown = settings->show.given ? settings->show.value
                                                                              : SAMPLES_SHOWN,
                                        .next = next});
}

static bool deliver(const struct settings *settings, const struct selection *selection)
{
    if (!settings->output || same_string(settings->output, "-")) {
        write_report(stdout, settings, selection);
        return true;
    }
    AUTO_ERROR struct error error = {0};
    struct output_file file;
    if (output_file_open(&file, settings->output, 0600, &error)) {
        write_report(file.stream, settings, selection);
        if (output_file_commit(&file, true, &error))
            return true;
    }
    complain("%s. Choose another place with -o.", error.message);
    return false;
}

int command_report(const struct settings *settings)
{
    struct profile profile;
    struct selection selection;
    bool done = load_and_select(settings, &profile, &selection) && deliver(settings, &selection);
    selection_deinit(&selection);
    profile_deinit(&profile);
    return done ? 0 : STATUS_BAD_CALL;
}
