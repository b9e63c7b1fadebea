#include "capture/sources.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"

enum { CONTEXT_LINES = 8, LONGEST_SOURCE_LINE = 400 };

static int by_file_and_line(const void *a, const void *b)
{
    const struct source_key *x = a, *y = b;
    return x->file != y->file ? strcmp(x->file, y->file) : COMPARE(x->line, y->line);
}

static FILE *open_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
}

/* In the user's folders first, by the longest end of the path that is there. */
static FILE *open_source(const struct capture_options *options, const char *path)
{
    for (const char *end = path; end; end = strchr(end + 1, '/')) {
        for (size_t i = 0; i < options->source_folder_count; i++) {
            AUTO_FREE char *moved = xasprintf("%s/%s", options->source_folders[i], end);
            FILE *file = open_regular(moved);
            if (file)
                return file;
        }
    }
    return open_regular(path);
}

bool source_is_here(const struct capture_options *options, const char *path)
{
    FILE *file = open_source(options, path);
    if (file)
        fclose(file);
    return file != NULL;
}

static void add_source_file(struct profile *profile, const struct capture_options *options,
                            const struct source_key *wanted, size_t count)
{
    FILE *file = *wanted->file ? open_source(options, wanted->file) : NULL;
    if (!file)
        return;
    AUTO_FREE char *text = NULL;
    size_t size = 0, next = 0;
    for (uint64_t line = 1; next < count && getline(&text, &size, file) > 0; line++) {
        if (line + CONTEXT_LINES >= wanted[next].line) {
            size_t length = strcspn(text, "\r\n");
            text[length < LONGEST_SOURCE_LINE ? length : LONGEST_SOURCE_LINE] = '\0';
            profile_add_source(profile, wanted->file, line, text);
        }
        while (next < count && line >= wanted[next].line + CONTEXT_LINES)
            next++;
    }
    fclose(file);
}

void add_sources(struct profile *profile, const struct capture_options *options)
{
    AUTO_FREE struct source_key *wanted = NULL;
    size_t count = 0;
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        if (place->file)
            *APPEND(wanted, count) = (struct source_key){place->file, place->line};
    }
    array_sort(wanted, count, sizeof *wanted, by_file_and_line);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && wanted[end].file == wanted[first].file)
            end++;
        add_source_file(profile, options, &wanted[first], end - first);
    }
}
