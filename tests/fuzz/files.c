/* A file, read as a profile, as stacks and as prompts, and then shown. */
#include <sys/mman.h>
#include <unistd.h>

#include "analysis/narrowing.h"
#include "export/export.h"
#include "fuzz.h"
#include "import/import.h"
#include "views/views.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_ERROR struct error error = {0};
    struct profile profile = {0};
    struct prompts prompts = {0};
    struct selection selection;
    int file = memfd_create("input", 0);
    AUTO_FREE char *path = xasprintf("/proc/self/fd/%d", file);
    use_utf8();
    if (write(file, data, size) != (ssize_t)size || !prompts_add_file(&prompts, path, &error))
        prompts_deinit(&prompts);
    if (import_file(&profile, path, &error) && profile_n(&profile) < 100000) {
        struct page page = {fopen("/dev/null", "w"), 80, false};
        narrowing_select(&(struct narrowing){0}, &profile, &selection);
        view_report(&page, &selection, (struct report_options){&prompts, 3});
        view_call_times(&page, &selection);
        view_sample_list(&page, &selection, NULL);
        view_stacks(&page, &selection, 5);
        view_source(&page, &selection, "run");
        for (size_t i = 0; i < export_format_count; i++)
            export_formats[i].write(page.stream, &selection, &prompts);
        struct diff diff;
        diff_init(&diff, &selection, &selection);
        view_diff(&page, &diff);
        diff_deinit(&diff);
        selection_deinit(&selection);
        fclose(page.stream);
    }
    profile_deinit(&profile);
    prompts_deinit(&prompts);
    close(file);
    return 0;
}
