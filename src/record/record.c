#include "record/record.h"

#include <stdlib.h>

#include "record/attach.h"
#include "record/finish.h"
#include "record/impatience.h"
#include "record/run.h"
#include "record/warnings.h"

static void describe(struct profile *profile, const struct record_options *options)
{
    for (char **word = options->command; *word; word++)
        *APPEND(profile->command, profile->command_count) = profile_intern(profile, *word);
    profile->seed = options->seed;
    AUTO_TEXT struct text functions = {0};
    for (size_t i = 0; i < options->capture.function_count; i++)
        text_printf(&functions, "%s%s",
                    !i                           ? ""
                    : options->capture.is_region ? " to "
                                                 : ", ",
                    options->functions[i]);
    profile->scope.function = profile_intern(profile, functions.data);
    profile->scope.condition = profile_intern(profile, options->condition);
    profile->scope.thread = profile_intern(profile, options->thread);
    profile->scope.slower_than = options->slower_than;
}

/* A process can be in the middle of an exec for all of a brief attach. */
static size_t first_unknown_function(const struct session_parts *parts)
{
    const struct finder *finder = parts->toolkit->finder;
    return is_attaching(parts->options) && !finder_has_seen_program(finder)
               ? SIZE_MAX
               : finder_first_unknown(finder);
}

static bool check_functions_were_found(const struct session_parts *parts, struct error *error)
{
    const struct record_options *options = parts->options;
    size_t unknown = first_unknown_function(parts);
    if (unknown == SIZE_MAX || (!is_attaching(options) && waiter_ending_signal(parts->waiter)))
        return true;
    bool may_be_in_child = parts->facts->children_ran && !options->children;
    struct advice advice = may_be_in_child
                               ? (struct advice){0}
                               : finder_advise(parts->toolkit->finder, unknown, options->children);
    fail(error, "there is no %s %s in %s%s. %s%s", kind_of_place(options, unknown),
         options->functions[unknown], options->command[0],
         options->children ? ", its children or their libraries" : " or its libraries",
         advice.text ? advice.text
         : may_be_in_child
             ? "It started other processes: if the function is in one of those, use --children."
             : "Check the name, and build with -g.",
         options->capture.gdb.debug_folders && advice.kind == ADVICE_STRIPPED
             ? " No file in the folders given has its build id."
             : "");
    free(advice.text);
    console_warn_silently(parts->console, error->message);
    return false;
}

static void gather_facts(const struct session_parts *parts)
{
    struct recording_facts *facts = parts->facts;
    const struct toolkit *toolkit = parts->toolkit;
    struct reader_losses losses = reader_losses(toolkit->reader);
    facts->was_signalled = waiter_ending_signal(parts->waiter) != 0;
    facts->has_one_cpu = punctuality_has_one_cpu(parts->punctuality);
    facts->has_unknown_function = first_unknown_function(parts) != SIZE_MAX;
    facts->repairs_all = toolkit->engine->can.repairs_all;
    facts->shows_in_proc = toolkit->engine->can.shows_in_proc;
    facts->pauses_all = toolkit->engine->can.pauses_all;
    facts->may_be_inlined = finder_may_be_inlined(toolkit->finder);
    const struct code_file *bare = code_files_with_lost_debug_file(toolkit->files);
    facts->lost_debug_file = bare ? bare->lost_debug_file : NULL;
    facts->file_without_it = bare ? bare->path : NULL;
    facts->lost_readings = losses.readings;
    facts->reader_trouble = losses.reason;
    facts->finder_trouble = finder_loss(toolkit->finder);
}

static void grow_impatient(const struct session_parts *parts, struct impatience *impatience)
{
    impatience_begin(impatience, &waiter_relay(parts->waiter)->heeded,
                     waiter_ending_signal(parts->waiter));
}

static void finish(const struct session_parts *parts, struct record_result *result)
{
    struct decoder *decoder = decoder_create(&parts->options->capture);
    gather_facts(parts);
    finish_profile(parts->profile,
                   &(struct finishing){parts->options, observer_stacks(parts->observer),
                                       observer_calls(parts->observer),
                                       observer_time_split(parts->observer), parts->toolkit->finder,
                                       decoder, parts->console, parts->waiter},
                   parts->facts);
    add_warnings(parts->profile, parts->options, parts->facts);
    decoder_destroy(decoder);
    console_hide_progress(parts->console);
    result->warnings_told = console_warnings_told(parts->console);
    struct impatience impatience;
    grow_impatient(parts, &impatience);
    parts->hooks->finish(parts->hooks->context, result);
    impatience_end(&impatience);
}

static struct record_result record_with(struct session_parts *parts, struct error *error)
{
    struct record_result result = {0};
    parts->punctuality = punctuality_create(parts->toolkit->engine);
    parts->observer = observer_create(parts->options, parts->toolkit, parts->profile,
                                      parts->console, parts->punctuality, parts->facts);
    struct session *session = session_create(parts);
    result.status = (is_attaching(parts->options) ? attach_all : run_all)(parts, session, error);
    engine_release(parts->toolkit->engine);
    result.first_pid = session_first_pid(session);
    if (!error->message && result.first_pid && !check_functions_were_found(parts, error))
        result.status = STATUS_OUR_FAILURE;
    struct impatience impatience;
    waiter_take_signals(parts->waiter);
    grow_impatient(parts, &impatience);
    result.saves = session_destroy(session);
    impatience_end(&impatience);
    result.died_of_interrupt = parts->facts->died_of_interrupt && !error->message;
    result.failed = error->message != NULL;
    if (result.first_pid)
        finish(parts, &result);
    observer_destroy(parts->observer);
    punctuality_destroy(parts->punctuality);
    return result;
}

struct record_result record(const struct record_options *options, struct profile *profile,
                            const struct record_hooks *hooks, struct error *error)
{
    struct record_result result = {STATUS_OUR_FAILURE, .failed = true};
    struct recording_facts facts = {0};
    struct toolkit toolkit;
    struct session_parts parts = {
        options,         hooks,    profile,        console_create(profile, !options->quiet),
        waiter_create(), &toolkit, .facts = &facts};
    describe(profile, options);
    if (toolkit_init(&toolkit, options, error))
        result = record_with(&parts, error);
    toolkit_deinit(&toolkit);
    waiter_destroy(parts.waiter);
    console_destroy(parts.console);
    return result;
}
