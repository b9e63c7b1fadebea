/* A file, read as a profile and as prompts, and then shown. */
#include <sys/mman.h>
#include <unistd.h>

#include "analysis/narrowing.h"
#include "export/json.h"
#include "fuzz.h"
#include "profile/file.h"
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
    if (profile_load(&profile, path, &error) && profile_n(&profile) < 100000) {
        struct page page = {fopen("/dev/null", "w"), 80, false};
        narrowing_select(&(struct narrowing){0}, &profile, &selection);
        view_report(&page, &selection, (struct report_options){&prompts, 3});
        view_call_times(&page, &profile);
        view_sample_list(&page, &selection, NULL);
        view_stacks(&page, &selection, 5);
        view_source(&page, &selection, "run");
        export_json(page.stream, &selection, &prompts);
        selection_deinit(&selection);
        fclose(page.stream);
    }
    profile_deinit(&profile);
    prompts_deinit(&prompts);
    close(file);
    return 0;
}
