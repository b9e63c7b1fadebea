#include "cli/recording.h"

#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "analysis/merge.h"
#include "base/output_file.h"
#include "cli/reading.h"
#include "profile/file.h"
#include "review/review.h"
#include "views/views.h"

enum { DEFAULT_MAX_DEPTH = 256 };
static const double shortest_interval = 100e-6;

struct outcome {
    const struct settings *settings;
    struct record_options options;
    struct reading reading;
    off_t input_start;
    char *path;
    bool saved;
};

static char *output_path(const char *pattern, pid_t pid)
{
    char host[HOST_NAME_MAX + 1] = "";
    gethostname(host, sizeof host - 1);
    struct text path = {0};
    for (const char *at = pattern ? pattern : DEFAULT_PROFILE; *at; at++) {
        if (starts_with(at, "%p"))
            text_printf(&path, "%d", pid);
        else if (starts_with(at, "%h"))
            text_add_string(&path, host);
        else
            text_add_char(&path, *at);
        at += *at == '%' && at[1] && strchr("ph%", at[1]);
    }
    return text_release(&path);
}

static bool check_expression(const char *option, const char *expression, struct error *error)
{
    const char *effect = expression ? expression_side_effect(expression) : NULL;
    return !effect ||
           fail(error,
                "%s '%s' could change the program, by its %s. An expression may only read%s.",
                option, expression, effect, same_string(effect, "=") ? "; == compares" : "");
}

static bool check(const struct settings *settings, const struct record_options *options,
                  struct error *error)
{
    const char *needs_calls = option_that_needs_calls(options);
    for (size_t i = 0; i < options->capture.function_count; i++) {
        const struct function_spec *function = &options->capture.functions[i];
        if ((function->file && !*function->file) ||
            strspn(function->name, "0123456789") == strlen(function->name))
            return fail(error, "-f takes a function, as NAME or FILE:NAME, not '%s'.",
                        options->functions[i]);
    }
    if (!options->capture.function_count && (needs_calls || settings->scope))
        return fail(error, "%s applies to a function's calls; name one with -f.",
                    needs_calls ? needs_calls : "--scope");
    if (needs_calls && settings->scope == CHOOSE_FILTER)
        return fail(error, "%s needs calls, which --scope filter does not see. Leave one out.",
                    needs_calls);
    if (settings->interval && settings->interval < shortest_interval)
        return fail(error,
                    "--interval must be 100us or more, since a pause takes longer than that.");
    for (size_t i = 0; i < settings->watches.count; i++)
        if (!check_expression("--watch", settings->watches.items[i], error))
            return false;
    if (!check_expression("--if", settings->condition, error) ||
        !check_expression("--label", settings->label, error))
        return false;
    AUTO_FREE char *path = output_path(settings->output, getpid());
    return output_file_check(path, error) ||
           fail(error, "%s. Choose another place with -o.", error->message);
}

static struct record_options options_from(const struct settings *settings)
{
    bool until_enough = settings->loop.value == COUNT_BY_WORD;
    struct record_options options = {
        .calls = settings->calls.value,
        .save_every = settings->save_every,
        .functions = settings->functions.items,
        .condition = settings->condition,
        .label = settings->label,
        .thread = settings->thread,
        .prepare = settings->prepare,
        .scope = settings->scope,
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
        .seed = settings->seed.value,
        .capture = {.method = settings->capture,
                    .locals = !settings->no_locals,
                    .max_depth =
                        settings->max_depth.given ? settings->max_depth.value : DEFAULT_MAX_DEPTH,
                    .watches = settings->watches.items,
                    .watch_count = settings->watches.count,
                    .gdb_path = settings->gdb ? settings->gdb : "gdb",
                    .gdb_commands = settings->gdb_commands.items,
                    .gdb_command_count = settings->gdb_commands.count}};
    if (!settings->seed.given)
        getrandom(&options.seed, sizeof(uint32_t), 0);
    for (size_t i = 0; i < settings->functions.count; i++)
        function_spec_init(APPEND(options.capture.functions, options.capture.function_count),
                           settings->functions.items[i]);
    if (until_enough)
        options.enough = options.samples ? options.samples : DEFAULT_SAMPLES;
    return options;
}

/* A recording may not be repeatable, so if its place has failed it goes to another. */
static void save(struct outcome *outcome, bool keep_old)
{
    AUTO_ERROR struct error error = {0};
    outcome->saved = profile_save(&outcome->reading.profile, outcome->path, keep_old, &error);
    if (outcome->saved)
        return;
    complain("%s.", error.message);
    const char *temporary = getenv("TMPDIR");
    free(outcome->path);
    outcome->path =
        xasprintf("%s/midstride-XXXXXX.xml", temporary && *temporary ? temporary : "/tmp");
    int file = mkstemps(outcome->path, strlen(".xml"));
    FILE *stream = file < 0 ? NULL : fdopen(file, "w");
    if (stream)
        profile_write(&outcome->reading.profile, stream);
    if (stream && (ferror(stream) | fclose(stream)) == 0) {
        complain("the profile is saved as %s instead.", outcome->path);
        return;
    }
    if (file >= 0)
        unlink(outcome->path);
    complain("the profile could not be saved elsewhere either. Free some space, and run again.");
    free(outcome->path);
    outcome->path = NULL;
}

static void save_so_far(void *context, pid_t first_pid, bool is_first)
{
    struct outcome *outcome = context;
    AUTO_ERROR struct error error = {0};
    AUTO_FREE char *path = output_path(outcome->settings->output, first_pid);
    if (!profile_save(&outcome->reading.profile, path, is_first, &error))
        complain("warning: %s. The recording goes on.", error.message);
}

static void finish(void *context, const struct record_result *result)
{
    struct outcome *outcome = context;
    const struct settings *settings = outcome->settings;
    const struct profile *profile = &outcome->reading.profile;
    outcome->path = output_path(settings->output, result->first_pid);
    save(outcome, !result->snapshots);
    if (settings->quiet || (result->failed && !profile->sample_count)) {
        for (size_t i = result->warnings_told; i < profile->warning_count; i++)
            complain("warning: %s", profile->warnings[i]);
        return;
    }
    struct selection selection;
    struct page page = page_on(stderr);
    AUTO_FREE char *next =
        outcome->path && !settings->interactive ? review_command_for(&outcome->path, 1) : NULL;
    narrowing_select(&outcome->reading.narrowing, profile, &selection);
    view_report(&page, &selection,
                (struct report_options){.prompts = &outcome->reading.prompts,
                                        .samples_shown = settings->show.given ? settings->show.value
                                                         : settings->interactive ? 0
                                                                                 : SAMPLES_SHOWN,
                                        .warnings_told = result->warnings_told,
                                        .next = next});
    selection_deinit(&selection);
}

static void keep_in_memory(void *context, const struct record_result *result)
{
    (void)context, (void)result;
}

/* At the profile's own interval, so that the old samples and the new stand for the same time. */
static bool record_more(void *context, size_t samples, struct error *error)
{
    struct outcome *outcome = context;
    struct profile *profile = &outcome->reading.profile, more = {0};
    struct record_options options = outcome->options;
    uint64_t n = profile_n(profile);
    options.interval = n ? fmax(profile->scope.seconds / n, shortest_interval) : options.interval;
    options.samples = n ? 0 : samples;
    options.enough = samples;
    options.save_every = 0;
    options.runs = MOST_AUTOMATIC_RUNS;
    options.scope = profile->scope.method == SCOPE_FILTER ? CHOOSE_FILTER : CHOOSE_BREAKPOINT;
    options.seed += profile->run_count;
    if (outcome->input_start >= 0)
        lseek(STDIN_FILENO, outcome->input_start, SEEK_SET);
    fflush(stdout);
    struct record_result result =
        record(&options, &more, &(struct record_hooks){.finish = keep_in_memory}, error);
    if (result.first_pid)
        merge_more(profile, &more);
    profile_deinit(&more);
    return !result.failed;
}

static void go_on_into_review(struct outcome *outcome)
{
    /* A file on standard input was the program's. */
    FILE *terminal =
        outcome->input_start >= 0 && isatty(STDOUT_FILENO) ? fopen("/dev/tty", "re") : NULL;
    review(&outcome->reading.profile, &outcome->reading.narrowing,
           &(struct review_options){.input = terminal ? terminal : stdin,
                                    .prompts = &outcome->reading.prompts,
                                    .path = outcome->path,
                                    .after_report = !outcome->settings->quiet,
                                    .more = record_more,
                                    .context = outcome});
    if (terminal)
        fclose(terminal);
}

int record_and_report(const struct settings *settings, char **command, const pid_t *pids,
                      size_t pid_count)
{
    AUTO_ERROR struct error error = {0};
    struct outcome outcome = {.settings = settings,
                              .options = options_from(settings),
                              .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    outcome.options.command = command;
    outcome.options.pids = pids;
    outcome.options.pid_count = pid_count;
    struct record_result result = {.status = STATUS_OUR_FAILURE};
    if (reading_init(&outcome.reading, settings, &error) &&
        check(settings, &outcome.options, &error))
        result = record(&outcome.options, &outcome.reading.profile,
                        &(struct record_hooks){save_so_far, finish, &outcome}, &error);
    if (error.message)
        complain("%s", error.message);
    else if (settings->interactive && result.first_pid)
        go_on_into_review(&outcome);
    for (size_t i = 0; i < outcome.options.capture.function_count; i++)
        function_spec_deinit(&outcome.options.capture.functions[i]);
    free(outcome.options.capture.functions);
    reading_deinit(&outcome.reading);
    free(outcome.path);
    return result.first_pid && !outcome.saved ? STATUS_OUR_FAILURE : result.status;
}
