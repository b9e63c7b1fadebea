#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/output_file.h"
#include "cli/reading.h"
#include "profile/file.h"
#include "record/record.h"
#include "review/review.h"
#include "views/views.h"

enum { DEFAULT_MAX_DEPTH = 256 };
static const double shortest_interval = 100e-6;

struct outcome {
    const struct settings *settings;
    struct profile profile;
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

static bool check(const struct settings *settings, const struct record_options *options,
                  struct error *error)
{
    const struct function_spec *function = &options->capture.function;
    if (!settings->operand_count)
        return fail(error, "run needs a program: midstride run -f FUNCTION -- ./program");
    if (function->name && (!*function->name || (function->file && !*function->file) ||
                           strspn(function->name, "0123456789") == strlen(function->name)))
        return fail(error, "-f takes a function, as NAME or FILE:NAME, not '%s'.",
                    settings->function);
    if (!function->name && (settings->slower_than || settings->scope))
        return fail(error, "--%s applies to a function's calls; name one with -f.",
                    settings->scope ? "scope" : "slower-than");
    if (settings->slower_than && settings->scope == CHOOSE_FILTER)
        return fail(
            error,
            "--slower-than needs call times, which --scope filter does not take. Leave one out.");
    if (settings->interval && settings->interval < shortest_interval)
        return fail(error,
                    "--interval must be 100us or more, since a pause takes longer than that.");
    for (size_t i = 0; i < settings->watches.count; i++) {
        const char *effect = watch_side_effect(settings->watches.items[i]);
        if (effect)
            return fail(error,
                        "--watch '%s' could change the program, by its %s. A watch may only read.",
                        settings->watches.items[i], effect);
    }
    AUTO_FREE char *path = output_path(settings->output, getpid());
    return output_file_check(path, error) ||
           fail(error, "%s. Choose another place with -o.", error->message);
}

static struct record_options options_from(const struct settings *settings)
{
    bool until_enough = settings->loop.value == COUNT_BY_WORD;
    struct record_options options = {
        .command = settings->operands,
        .function = settings->function,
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
        .until_enough = until_enough,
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
    if (settings->function)
        function_spec_init(&options.capture.function, settings->function);
    return options;
}

/* A recording may not be repeatable, so if its place has failed it goes to another. */
static void save(struct outcome *outcome)
{
    AUTO_ERROR struct error error = {0};
    outcome->saved = profile_save(&outcome->profile, outcome->path, &error);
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
        profile_write(&outcome->profile, stream);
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

static void finish(void *context, const struct record_result *result)
{
    struct outcome *outcome = context;
    const struct settings *settings = outcome->settings;
    const struct profile *profile = &outcome->profile;
    outcome->path = output_path(settings->output, result->first_pid);
    save(outcome);
    if (settings->quiet || (result->failed && !profile->sample_count)) {
        for (size_t i = result->warnings_told; i < profile->warning_count; i++)
            complain("warning: %s", profile->warnings[i]);
        return;
    }
    struct selection selection;
    struct page page = page_on(stderr);
    AUTO_FREE char *next =
        outcome->path && !settings->interactive ? review_command_for(&outcome->path, 1) : NULL;
    selection_init(&selection, profile);
    view_report(&page, &selection,
                (struct report_options){.samples_shown = settings->show.given ? settings->show.value
                                                         : settings->interactive ? 0
                                                                                 : SAMPLES_SHOWN,
                                        .warnings_told = result->warnings_told,
                                        .next = next});
    selection_deinit(&selection);
}

static void go_on_into_review(const struct settings *settings, const struct profile *profile)
{
    /* A file on standard input was the program's. */
    if (lseek(STDIN_FILENO, 0, SEEK_CUR) >= 0 && isatty(STDOUT_FILENO) &&
        access("/dev/tty", R_OK) == 0 && tcgetpgrp(STDOUT_FILENO) > 0 &&
        !freopen("/dev/tty", "re", stdin))
        return;
    struct selection selection;
    selection_init(&selection, profile);
    review(&selection, &(struct review_options){.after_report = !settings->quiet});
}

int command_run(const struct settings *settings)
{
    AUTO_ERROR struct error error = {0};
    struct record_options options = options_from(settings);
    struct outcome outcome = {.settings = settings};
    struct record_result result = {.status = STATUS_OUR_FAILURE};
    if (check(settings, &options, &error))
        result = record(&options, &outcome.profile, finish, &outcome, &error);
    if (error.message)
        complain("%s", error.message);
    else if (settings->interactive && result.first_pid)
        go_on_into_review(settings, &outcome.profile);
    function_spec_deinit(&options.capture.function);
    profile_deinit(&outcome.profile);
    free(outcome.path);
    return result.first_pid && !outcome.saved ? STATUS_OUR_FAILURE : result.status;
}
