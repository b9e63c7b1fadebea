#include <inttypes.h>
#include <string.h>

#include "analysis/tally.h"
#include "base/escape.h"
#include "export/code.h"
#include "export/export.h"

/* Readers split at every ';', and take a number after the last name for a count. */
static void put_name(FILE *stream, const char *function)
{
    AUTO_FREE char *name = escape_for_terminal(function);
    char *space = strrchr(name, ' ');
    if (space && !space[1 + strspn(space + 1, "0123456789.")])
        *space = '_';
    for (char *semicolon = name; (semicolon = strchr(semicolon, ';'));)
        *semicolon = ':';
    fputs(name, stream);
}

void export_folded(FILE *stream, const struct selection *selection, const struct prompts *prompts)
{
    (void)prompts;
    struct tally stacks = {0};
    AUTO_TEXT struct text key = {0};
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        text_truncate(&key, 0);
        for (size_t level = 0; level < sample->frame_count; level++)
            text_add(&key, &sample->frames[level].place->function, sizeof(char *));
        tally_count(&stacks, sample, text_string(&key), key.length);
    }
    tally_sort(&stacks);
    for (size_t i = 0; i < stacks.count; i++) {
        const struct sample *sample = stacks.rows[i].sample;
        for (size_t level = sample->frame_count; level-- > 0;) {
            put_name(stream, sample->frames[level].place->function);
            fputs(level ? ";" : "", stream);
        }
        fprintf(stream, "%s %" PRIu64 "\n", sample->frame_count ? "" : NO_FRAMES,
                stacks.rows[i].seen);
    }
    tally_deinit(&stacks);
}
