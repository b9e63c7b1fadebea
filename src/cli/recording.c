#include "cli/recording.h"

#include <limits.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "analysis/merge.h"
#include "base/output_file.h"
#include "cli/plan.h"
#include "cli/reading.h"
#include "profile/file.h"
#include "review/review.h"
#include "views/views.h"

struct outcome {
    const struct settings *settings;
    struct plan plan;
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

/* A script is no ELF file, which output_file_check would refuse. */
static bool is_the_program(const char *path, const char *program)
{
    struct stat output, file;
    const char *folders = getenv("PATH");
    folders = folders && !strchr(program, '/') ? folders : "";
    if (stat(path, &output) != 0)
        return false;
    for (size_t length;; folders += length + 1) {
        length = strcspn(folders, ":");
        AUTO_FREE char *candidate =
            xasprintf("%.*s%s%s", (int)length, folders, length ? "/" : "", program);
        if (stat(candidate, &file) == 0 && file.st_dev == output.st_dev &&
            file.st_ino == output.st_ino)
            return true;
        if (!folders[length])
            return false;
    }
}

static bool check_output(const struct settings *settings, const char *program, struct error *error)
{
    AUTO_FREE char *path = output_path(settings->output, getpid());
    if (program && is_the_program(path, program))
        return fail(error, "cannot write %s: it is the program. Choose another place with -o.",
                    path);
    return output_file_check(path, error) ||
           fail(error, "%s. Choose another place with -o.", error->message);
}

/* A shell ends its loop only if the command died of the signal, and not if that exited with 130. */
static void die_of_interrupt(void)
{
    sigset_t interrupt;
    sigemptyset(&interrupt);
    sigaddset(&interrupt, SIGINT);
    fflush(NULL);
    signal(SIGINT, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &interrupt, NULL);
    raise(SIGINT);
}

/* A recording may not be repeatable, so if its place has failed it goes to another. */
static void save(struct outcome *outcome, bool keep_old)
{
    AUTO_ERROR struct error error = {0};
    outcome->saved = profile_save(&outcome->reading.profile, outcome->path, keep_old, &error);
    if (outcome->saved)
        return;
    complain("%s.", error.message);
    free(outcome->path);
    outcome->path = xasprintf("%s/midstride-XXXXXX.xml", temporary_folder());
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
    save(outcome, !result->saves);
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
    struct record_options options = outcome->plan.options;
    uint64_t n = profile_n(profile);
    options.unit = n ? fmax(profile->scope.seconds / n, SHORTEST_INTERVAL) : 0;
    options.interval = options.interval && n ? options.unit : options.interval;
    options.samples = n ? 0 : samples;
    options.enough = samples;
    options.save_every = 0;
    options.duration = is_attaching(&options) ? 0 : options.duration;
    options.calls = options.repeats ? options.calls : 0;
    options.runs = MOST_AUTOMATIC_RUNS;
    if (profile->scope.following == FOLLOWS_NONE && profile->scope.function)
        options.scope = CHOOSE_FILTER;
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
                              .input_start = lseek(STDIN_FILENO, 0, SEEK_CUR)};
    bool is_planned = plan_init(&outcome.plan, settings, &error);
    struct record_options *options = &outcome.plan.options;
    options->command = command;
    options->pids = pids;
    options->pid_count = pid_count;
    struct record_result result = {.status = STATUS_OUR_FAILURE};
    if (is_planned && reading_init(&outcome.reading, settings, &error) &&
        check_output(settings, command ? *command : NULL, &error))
        result = record(options, &outcome.reading.profile,
                        &(struct record_hooks){save_so_far, finish, &outcome}, &error);
    if (error.message)
        complain("%s", error.message);
    else if (settings->interactive && result.first_pid)
        go_on_into_review(&outcome);
    plan_deinit(&outcome.plan);
    reading_deinit(&outcome.reading);
    free(outcome.path);
    if (result.died_of_interrupt && outcome.saved && !settings->interactive)
        die_of_interrupt();
    return result.first_pid && !outcome.saved ? STATUS_OUR_FAILURE : result.status;
}
