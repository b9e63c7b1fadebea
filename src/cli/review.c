#include "review/review.h"

#include "cli/reading.h"
#include "profile/file.h"

static void warn(void *context, const char *warning)
{
    (void)context;
    complain("warning: %s", warning);
}

int command_review(const struct settings *settings)
{
    struct reading reading;
    struct review_options options = {.commands = settings->review_commands.items,
                                     .command_count = settings->review_commands.count,
                                     .input = stdin,
                                     .prompts = &reading.prompts,
                                     .path = settings->operand_count > 1 ? NULL
                                             : settings->operand_count   ? settings->operands[0]
                                                                         : DEFAULT_PROFILE};
    bool done = reading_load(&reading, settings);
    if (done) {
        reading_check_narrowing(&reading, warn, NULL);
        done = review(&reading.profile, &reading.narrowing, &options);
    }
    reading_deinit(&reading);
    return done ? 0 : STATUS_BAD_CALL;
}
