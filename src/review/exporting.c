#include "base/output_file.h"
#include "export/export.h"
#include "review/session.h"
#include "views/views.h"

static const struct export_format *format_called(const char *name)
{
    for (size_t i = 0; i < export_format_count; i++)
        if (same_string(export_formats[i].name, name))
            return &export_formats[i];
    return NULL;
}

bool command_export(struct session *session, const char *arguments, struct error *error)
{
    AUTO_FREE char *name = take_word(&arguments);
    AUTO_FREE char *path = take_path(arguments);
    const struct export_format *format = format_called(name);
    const struct prompts *prompts = session->options->prompts;
    if (!*path || !(format || same_string(name, "text")))
        return fail(error, "export takes one of text|" EXPORT_FORMAT_NAMES
                           " and a file, as in: export html report.html");
    struct output_file file;
    if (output_file_open(&file, path, 0600, error)) {
        struct page page = page_on(file.stream);
        if (format)
            export_as(format, file.stream, &session->selection, prompts);
        else
            view_report(&page, &session->selection,
                        (struct report_options){prompts, SAMPLES_SHOWN});
        if (output_file_commit(&file, true, error)) {
            page_wrap(&session->page, PLAIN, 2, "Wrote %zu sample%s to %s.",
                      (size_t)session->selection.n, plural(session->selection.n), path);
            return true;
        }
    }
    return fail(error, "%s. Name another place.", error->message);
}
