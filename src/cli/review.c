#include "review/review.h"

#include <unistd.h>

#include "base/text.h"
#include "cli/reading.h"
#include "profile/file.h"

static void warn(void *context, const char *warning)
{
    (void)context;
    complain("warning: %s", warning);
}

static bool review_reading(const struct settings *settings, struct reading *reading)
{
    bool input_is_used = false;
    for (size_t i = 0; i < settings->operand_count; i++)
        input_is_used |= same_string(settings->operands[i], "-");
    FILE *terminal =
        input_is_used && !settings->review_commands.count ? fopen("/dev/tty", "re") : NULL;
    if (input_is_used && !settings->review_commands.count && !terminal) {
        complain("the stacks came on standard input, and there is no terminal for commands. Give "
                 "them with -e, or save the stacks to a file.");
        return false;
    }
    /* Another tool's file is not ours to write over. */
    bool can_save =
        settings->operand_count < 2 && !input_is_used && !reading->profile.imported_from;
    struct review_options options = {.commands = settings->review_commands.items,
                                     .command_count = settings->review_commands.count,
                                     .input = terminal ? terminal : stdin,
                                     .prompts = &reading->prompts,
                                     .path = !can_save                 ? NULL
                                             : settings->operand_count ? settings->operands[0]
                                                                       : DEFAULT_PROFILE};
    reading_check_narrowing(reading, warn, NULL);
    bool done = review(&reading->profile, &reading->narrowing, &options);
    if (terminal)
        fclose(terminal);
    return done;
}

int command_review(const struct settings *settings)
{
    struct reading reading;
    bool done = reading_load(&reading, settings, settings->operands, settings->operand_count) &&
                review_reading(settings, &reading);
    reading_deinit(&reading);
    return done ? 0 : STATUS_BAD_CALL;
}
