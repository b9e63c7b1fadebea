#include "cli/plan.h"

#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>

#include "base/text.h"
#include "capture/effects.h"
#include "symbols/debug_index.h"

enum { DEFAULT_MAX_DEPTH = 256 };

static bool check_expression(const char *option, const char *expression, struct error *error)
{
    const char *effect = expression ? expression_side_effect(expression) : NULL;
    return !effect ||
           fail(error,
                "%s '%s' could change the program, by its %s. An expression may only read%s.",
                option, expression, effect, same_string(effect, "=") ? "; == compares" : "");
}

static bool check_expressions(const struct settings *settings, struct error *error)
{
    for (size_t i = 0; i < settings->watches.count; i++)
        if (!check_expression("--watch", settings->watches.items[i], error))
            return false;
    for (size_t i = 0; i < settings->each.count; i++)
        if (command_has_effect(settings->each.items[i]))
            return fail(error,
                        "--each '%s' could change the program. Give a command that only prints.",
                        settings->each.items[i]);
    return check_expression("--if", settings->condition, error) &&
           check_expression("--label", settings->label, error);
}

static bool is_well_formed(const struct function_spec *spec, bool is_region)
{
    static const char in_probes[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_:";
    if (!*spec->name || (spec->file && !*spec->file))
        return false;
    if (function_spec_is_probe(spec))
        return is_region && !spec->name[strspn(spec->name, in_probes)];
    return !function_spec_is_line(spec) || (is_region && spec->file);
}

static bool check_scope(const struct settings *settings, const struct record_options *options,
                        struct error *error)
{
    const struct capture_options *capture = &options->capture;
    const char *needs_calls = option_that_needs_calls(options);
    if (!settings->from != !settings->to)
        return fail(error,
                    "--from and --to go together. Give both, or use -f for a whole function.");
    if (settings->from && settings->functions.count)
        return fail(error, "-f and --from each say what to sample. Leave one out.");
    for (size_t i = 0; i < capture->function_count; i++)
        if (!is_well_formed(&capture->functions[i], capture->is_region))
            return fail(
                error, "%s, not '%s'.%s",
                capture->is_region ? "--from and --to take a function, FILE:LINE or probe:NAME"
                                   : "-f takes a function, as NAME or FILE:NAME",
                options->functions[i], capture->is_region ? "" : " --from and --to take lines.");
    if (!capture->function_count && (needs_calls || settings->scope))
        return fail(error, "%s applies to a function's calls; name one with -f.",
                    needs_calls ? needs_calls : "--scope");
    const char *needs_entries = option_that_needs_entries(options);
    if (needs_entries && settings->scope == CHOOSE_FILTER)
        return fail(error, "%s needs %s, which --scope filter does not see. %s", needs_entries,
                    options->label ? "the entries of calls" : "calls",
                    same_string(needs_entries, "--label")
                        ? "Leave one out, or give --slower-than and a label without $."
                        : "Leave one out.");
    return true;
}

static bool check_pairs(const struct settings *settings, struct error *error)
{
    const struct {
        bool clashes;
        const char *first, *second;
    } pairs[] = {
        {settings->loop_call.given && settings->loop.given, "--loop-call", "--loop"},
        {settings->loop_call.given && settings->calls.given, "--loop-call", "--calls"},
        {settings->loop_call.given && settings->children, "--loop-call", "--children"},
        {settings->loop_call.given && settings->delay, "--loop-call", "--delay"},
        {settings->loop_call.given && settings->slower_than, "--loop-call", "--slower-than"},
        {settings->remote && settings->children, "--remote", "--children"},
        {settings->remote && settings->engine == ENGINE_NATIVE, "--remote", "--engine native"}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++)
        if (pairs[i].clashes)
            return fail(error, "%s and %s do not go together. Leave one out.", pairs[i].first,
                        pairs[i].second);
    if (settings->remote && strpbrk(settings->remote, "\r\n"))
        return fail(error, "--remote takes one line, such as HOST:PORT or '| COMMAND'.");
    return !settings->all_stop || settings->remote ||
           fail(error, "--all-stop applies to a stub; name one with --remote.");
}

static bool check_folders(const char *option, const char *const folders[], size_t count,
                          struct error *error)
{
    struct stat status;
    for (size_t i = 0; i < count; i++)
        if (stat(folders[i], &status) != 0 || !S_ISDIR(status.st_mode) || strchr(folders[i], '\n'))
            return fail(error, "%s takes a folder, and %s is none. Check the path.", option,
                        folders[i]);
    return true;
}

static bool check(const struct settings *settings, const struct record_options *options,
                  struct error *error)
{
    const char *servers = getenv("DEBUGINFOD_URLS");
    if (settings->interval && settings->interval < SHORTEST_INTERVAL)
        return fail(error,
                    "--interval must be 100us or more, since a pause takes longer than that.");
    if (settings->debuginfod && !(servers && *servers))
        return fail(error,
                    "--debuginfod needs a server. Set DEBUGINFOD_URLS to your distribution's.");
    return check_pairs(settings, error) && check_scope(settings, options, error) &&
           check_expressions(settings, error) &&
           check_folders("--debug-dir", settings->debug_folders.items,
                         settings->debug_folders.count, error) &&
           check_folders("--source-dir", settings->source_folders.items,
                         settings->source_folders.count, error) &&
           check_folders("--sysroot", &settings->sysroot, settings->sysroot != NULL, error);
}

static void add_function(struct record_options *options, const char *typed)
{
    size_t count = options->capture.function_count;
    *APPEND(options->functions, count) = typed;
    function_spec_init(APPEND(options->capture.functions, options->capture.function_count), typed);
}

static struct record_options options_from(const struct settings *settings)
{
    bool until_enough = settings->loop.value == COUNT_BY_WORD;
    struct record_options options = {
        .calls = settings->loop_call.given ? settings->loop_call.value : settings->calls.value,
        .repeats = settings->loop_call.value,
        .children = settings->children,
        .remote = settings->remote,
        .sysroot = settings->sysroot,
        .all_stop = settings->all_stop,
        .save_every = settings->save_every,
        .condition = settings->condition,
        .label = settings->label,
        .thread = settings->thread,
        .prepare = settings->prepare,
        .scope = settings->scope,
        .engine = settings->engine,
        .samples = settings->samples.given ? settings->samples.value
                   : settings->interval    ? 0
                                           : DEFAULT_SAMPLES,
        .interval = settings->interval,
        .duration = settings->duration,
        .delay = settings->delay,
        .slower_than = settings->slower_than,
        .runs = until_enough           ? MOST_AUTOMATIC_RUNS
                : settings->loop.given ? settings->loop.value
                                       : 1,
        .keep_going = settings->keep_going,
        .quiet = settings->quiet,
        .follows_waits = !settings->no_blockers,
        .seed = settings->seed.value,
        .capture = {.method = settings->capture,
                    .locals = !settings->no_locals,
                    .max_depth =
                        settings->max_depth.given ? settings->max_depth.value : DEFAULT_MAX_DEPTH,
                    .command_count = settings->each.count,
                    .source_folders = settings->source_folders.items,
                    .source_folder_count = settings->source_folders.count,
                    .is_region = settings->from != NULL,
                    .gdb = {.path = settings->gdb ? settings->gdb : "gdb",
                            .commands = settings->gdb_commands.items,
                            .command_count = settings->gdb_commands.count,
                            .debuginfod = settings->debuginfod}}};
    if (!settings->seed.given)
        getrandom(&options.seed, sizeof(uint32_t), 0);
    for (size_t i = 0; i < settings->functions.count; i++)
        add_function(&options, settings->functions.items[i]);
    if (settings->from && settings->to) {
        add_function(&options, settings->from);
        add_function(&options, settings->to);
    }
    for (size_t i = 0; i < settings->watches.count; i++)
        *APPEND(options.capture.watches, options.capture.watch_count) = settings->watches.items[i];
    for (size_t i = 0; i < settings->each.count; i++)
        *APPEND(options.capture.watches, options.capture.watch_count) = settings->each.items[i];
    if (until_enough)
        options.enough = options.samples ? options.samples : DEFAULT_SAMPLES;
    return options;
}

static void find_debug_files(struct plan *plan, const struct settings *settings)
{
    AUTO_FREE const char **folders = NULL;
    size_t count = 0;
    for (size_t i = 0; i < settings->debug_folders.count; i++)
        *APPEND(folders, count) = settings->debug_folders.items[i];
    if (settings->sysroot && !settings->remote)
        *APPEND(folders, count) = settings->sysroot;
    if (!count)
        return;
    struct text joined = {0};
    plan->debug_index = debug_index_create(folders, count);
    text_add_string(&joined, plan->debug_index ? plan->debug_index : "");
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *whole = realpath(folders[i], NULL);
        text_printf(&joined, ":%s", whole ? whole : folders[i]);
    }
    plan->options.capture.gdb.debug_folders = plan->debug_folders = text_release(&joined);
}

bool plan_init(struct plan *plan, const struct settings *settings, struct error *error)
{
    *plan = (struct plan){options_from(settings)};
    if (!check(settings, &plan->options, error))
        return false;
    find_debug_files(plan, settings);
    return true;
}

void plan_deinit(struct plan *plan)
{
    struct capture_options *capture = &plan->options.capture;
    for (size_t i = 0; i < capture->function_count; i++)
        function_spec_deinit(&capture->functions[i]);
    free(capture->functions);
    free(capture->watches);
    free(plan->options.functions);
    free(plan->debug_folders);
    debug_index_destroy(plan->debug_index);
}
