#include "record/fallback.h"

#include <string.h>

#include "base/text.h"
#include "record/method.h"

static void move_to_filter(struct fallback *fallback, const char *function, const char *reason)
{
    fallback->next = FOLLOWS_NONE;
    console_warn(
        fallback->console,
        "%s %s, so the scope is now filter. --scope filter uses the filter from the start.",
        function, reason);
}

void fallback_on_overdraft(struct fallback *fallback, bool rations_calls)
{
    const struct record_options *options = fallback->options;
    const char *function = fallback->scope->function;
    enum following present = fallback->scope->following;
    if (options->repeats || fallback->next != present ||
        (present != FOLLOWS_ALL && !options->capture.is_region))
        return;
    const char *is_called = options->capture.is_region ? "runs" : "is called";
    if (!rations_calls) {
        console_warn(fallback->console,
                     "%s %s too often to stop at every call, so waits may read too short. The "
                     "stops slow the program, but not its timers and peers. %s",
                     function, is_called,
                     options->calls ? "Without --calls, the stops keep to a budget."
                                    : "--scope auto and --scope filter keep to a budget.");
        return;
    }
    fallback->next = cheaper_following(options, fallback->can, present);
    console_warn(
        fallback->console,
        "%s %s too often to stop at every call, so %s. --scope breakpoint stops at each call.",
        function, is_called,
        fallback->next == FOLLOWS_SOME ? "only some are followed" : "the scope is now filter");
}

/* Moves to the filter if the user leaves the choice to us, and else says what staying costs. */
void fallback_on_failed_call(struct fallback *fallback, const struct call_event *event)
{
    const struct record_options *options = fallback->options;
    bool is_inlined = event->kind == CALL_INLINED;
    const char *function = options->functions[event->sought],
               *need = option_that_needs_calls(options);
    const char *reason =
        is_inlined ? "is inlined" : "has an entry or a caller that no breakpoint can go into";
    const char *cost =
        is_inlined ? "only its real calls are sampled" : "such calls are not sampled";
    if (need)
        console_warn(fallback->console,
                     "%s %s: %s. The filter scope would sample all of it, but %s needs calls.",
                     function, reason, cost, need);
    else if (options->scope == CHOOSE_BREAKPOINT)
        console_warn(fallback->console, "%s %s: %s. --scope filter samples all of it.", function,
                     reason, cost);
    else if (fallback->next != FOLLOWS_NONE)
        move_to_filter(fallback, function, reason);
}

void fallback_on_moving_label(struct fallback *fallback)
{
    fallback->next = cheaper_following(fallback->options, fallback->can, FOLLOWS_SAMPLED);
    console_warn(fallback->console, "--label '%s' changes during a call, so %s.",
                 fallback->options->label,
                 fallback->next == FOLLOWS_SOME
                     ? "only calls whose entries were seen have a label"
                     : "the labels are unknown. Without --scope filter, it is read at the entry");
}

/* Go's own functions have their package in their names. Those from C run on stacks that stay. */
static bool seeks_go_code(const struct capture_options *options)
{
    for (const struct function_spec *it = options->functions;
         it < options->functions + options->function_count; it++)
        if (strchr(it->name, '.') || (it->file && ends_with(it->file, ".go")))
            return true;
    return false;
}

void fallback_on_go(struct fallback *fallback, struct error *refusal)
{
    static const char reason[] = "is in Go, whose calls move between stacks and threads";
    const struct record_options *options = fallback->options;
    const char *need = option_that_needs_calls(options);
    if (fallback->scope->following == FOLLOWS_NONE || !seeks_go_code(&options->capture))
        return;
    fallback->next = FOLLOWS_NONE;
    if (need || options->scope == CHOOSE_BREAKPOINT)
        fail(refusal, "%s %s, so they cannot be followed. Leave out %s.", fallback->scope->function,
             reason, need ? need : "--scope breakpoint");
    else
        move_to_filter(fallback, fallback->scope->function, reason);
}
