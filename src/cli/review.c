#include "review/review.h"

#include "cli/reading.h"

int command_review(const struct settings *settings)
{
    struct profile profile;
    struct selection selection;
    bool done = load_and_select(settings, &profile, &selection);
    if (done)
        done = review(&selection,
                      &(struct review_options){.commands = settings->review_commands.items,
                                               .command_count = settings->review_commands.count});
    else
        selection_deinit(&selection);
    profile_deinit(&profile);
    return done ? 0 : STATUS_BAD_CALL;
}
