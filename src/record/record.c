#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/text.h"
#include "record/recorder.h"

enum { RUNS_WITHOUT_A_CALL = 10 };

void recorder_tell(struct recorder *recorder, const char *format, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    progress_hide(&recorder->progress);
    complain("%s", text_string(&text));
}

void recorder_warn_now(struct recorder *recorder, const char *format, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    profile_warn(recorder->profile, "%s", text_string(&text));
    if (recorder->profile->warning_count > recorder->result.warnings_told)
        recorder_tell(recorder, "warning: %s", text_string(&text));
    recorder->result.warnings_told = recorder->profile->warning_count;
}

const char *option_that_needs_calls(const struct record_options *options)
{
    return options->slower_than ? "--slower-than"
           : options->condition ? "--if"
           : options->label     ? "--label"
                                : NULL;
}

size_t recorder_unknown_function(const struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->options->capture.function_count; i++)
        if (!target_function_was_found(recorder->target, i))
            return i;
    return SIZE_MAX;
}

void recorder_avoid_cpu(struct recorder *recorder, int cpu)
{
    if (!cpu_plan_avoid(&recorder->cpus, cpu))
        return;
    if (gdb_pid(recorder->gdb))
        cpu_plan_apply(&recorder->cpus, gdb_pid(recorder->gdb));
    if (recorder->judge)
        judge_follow_plan(recorder->judge, &recorder->cpus);
    cpu_plan_apply(&recorder->cpus, 0);
}

void recorder_start_schedule(struct recorder *recorder)
{
    const struct record_options *options = recorder->options;
    /* One slow call fills the profile even at this interval, and the quick ones cost less. */
    double enough = options->samples ? options->slower_than / options->samples : 0;
    schedule_init(&recorder->stacks.schedule,
                  (struct schedule_options){.seed = options->seed,
                                            .wanted = options->samples,
                                            .first_interval = options->interval
                                                                  ? options->interval
                                                                  : fmax(FIRST_INTERVAL, enough),
                                            .fixed_interval = options->interval != 0});
    if (recorder->profile->scope.method == SCOPE_FILTER)
        recorder->judge = allocated(judge_create(recorder->decoder, &recorder->stacks));
}

static bool prepare(struct recorder *recorder, struct error *error)
{
    const char *command = recorder->options->prepare;
    pid_t shell = fork();
    if (shell == 0) {
        signal_relay_restore(&recorder->signals);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    if (shell < 0)
        return fail(error, "cannot start --prepare: %s", strerror(errno));
    int status;
    while (!child_wait(shell, 0.01, &status)) {
        int signal = signal_relay_pass_on(&recorder->signals, shell);
        recorder->ending_signal = signal ? signal : recorder->ending_signal;
    }
    if (status == 0)
        return true;
    return fail(
        error,
        "--prepare '%s' failed with status %d before run %zu. Fix it, or end it with '|| true'.",
        command, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        recorder->profile->run_count + 1);
}

static bool is_told_to_end(struct recorder *recorder)
{
    int signal = signal_relay_pass_on(&recorder->signals, 0);
    recorder->ending_signal = signal ? signal : recorder->ending_signal;
    return recorder->ending_signal != 0;
}

static bool wants_another_run(struct recorder *recorder)
{
    const struct record_options *options = recorder->options;
    size_t runs = recorder->profile->run_count;
    if (runs >= options->runs || recorder->out_of_time ||
        (options->duration && monotonic_now() >= recorder->began + options->duration) ||
        (recorder->result.status && !options->keep_going) ||
        recorder_unknown_function(recorder) != SIZE_MAX)
        return false;
    if (!options->enough)
        return true;
    if (recorder->judge)
        judge_collect(recorder->judge, true);
    if (recorder->profile->scope.method == SCOPE_BREAKPOINT && !recorder->calls_seen &&
        runs >= RUNS_WITHOUT_A_CALL)
        return false;
    return recorder->stacks.schedule.counts[ACCEPTED] < options->enough;
}

static void note_run(struct recorder *recorder)
{
    const struct run *run = &recorder->profile->runs[recorder->profile->run_count - 1];
    const struct scope *scope = &recorder->profile->scope;
    if (!recorder->result.status && !recorder->out_of_time)
        recorder->result.status = run->signal ? 128 + run->signal : run->exit_code;
    *APPEND(recorder->run_seconds, recorder->run_seconds_count) =
        scope->method == SCOPE_BREAKPOINT ? scope->seconds
                                          : schedule_clock(&recorder->stacks.schedule);
}

static bool has_piped_input(void)
{
    struct stat status;
    int waiting = 0;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISFIFO(status.st_mode) &&
           ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

static void run_all(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    if (options->runs > 1 && has_piped_input())
        recorder_warn_now(recorder,
                          "standard input is a pipe, which cannot be rewound for each run. "
                          "Save it to a file, and redirect from that with <.");
    do {
        bool prepared = !options->prepare || prepare(recorder, error);
        if (is_told_to_end(recorder)) {
            error_deinit(error);
            if (!recorder->result.status)
                recorder->result.status = 128 + recorder->ending_signal;
            return;
        }
        if (!prepared) {
            recorder->result.status = STATUS_OUR_FAILURE;
            return;
        }
        if (input_start >= 0)
            lseek(STDIN_FILENO, input_start, SEEK_SET);
        if (!run_once(recorder, error))
            return;
        note_run(recorder);
    } while (!is_told_to_end(recorder) && wants_another_run(recorder));

    size_t unknown = recorder_unknown_function(recorder);
    if (unknown != SIZE_MAX && !recorder->ending_signal) {
        fail(error, "there is no function %s in %s or its libraries. %s",
             options->functions[unknown], options->command[0],
             target_function_advice(recorder->target, unknown));
        profile_warn(recorder->profile, "%s", error->message);
        recorder->result.warnings_told = recorder->profile->warning_count;
        recorder->result.status = STATUS_OUR_FAILURE;
    }
}

static void describe(struct profile *profile, const struct record_options *options)
{
    for (char **word = options->command; *word; word++)
        *APPEND(profile->command, profile->command_count) = profile_intern(profile, *word);
    profile->seed = options->seed;
    AUTO_TEXT struct text functions = {0};
    for (size_t i = 0; i < options->capture.function_count; i++)
        text_printf(&functions, "%s%s", i ? ", " : "", options->functions[i]);
    profile->scope.function = profile_intern(profile, functions.data);
    profile->scope.condition = profile_intern(profile, options->condition);
    profile->scope.thread = profile_intern(profile, options->thread);
    profile->scope.slower_than = options->slower_than;
    profile->scope.method = !functions.length                 ? SCOPE_NONE
                            : options->scope == CHOOSE_FILTER ? SCOPE_FILTER
                                                              : SCOPE_BREAKPOINT;
}

static bool start(struct recorder *recorder, struct error *error)
{
    const struct capture_options *capture = &recorder->options->capture;
    recorder->target_options = (struct target_options){
        .functions = capture->functions,
        .function_count = capture->function_count,
        .condition = recorder->options->condition,
        .label = recorder->options->label,
        .track_calls = recorder->profile->scope.method == SCOPE_BREAKPOINT,
        .needs_all_symbols = capture->method == CAPTURE_LIVE || capture->watch_count};
    return gdb_check_version(capture->gdb_path, error) &&
           (recorder->gdb = capture_start_gdb(capture, error)) &&
           (recorder->target = target_create(recorder->gdb, &recorder->target_options, error));
}

static void recorder_deinit(struct recorder *recorder)
{
    judge_destroy(recorder->judge);
    decoder_destroy(recorder->decoder);
    target_destroy(recorder->target);
    gdb_destroy(recorder->gdb);
    long_waits_deinit(&recorder->long_waits);
    stacks_deinit(&recorder->stacks);
    layout_release(recorder->layout);
    code_files_deinit(&recorder->files);
    matcher_deinit(&recorder->matcher);
    syscall_names_deinit(&recorder->syscall_names);
    free(recorder->threads);
    free(recorder->run_seconds);
    close(recorder->timer);
    signal_relay_deinit(&recorder->signals);
}

struct record_result record(const struct record_options *options, struct profile *profile,
                            void (*finish)(void *context, const struct record_result *result),
                            void *context, struct error *error)
{
    struct recorder recorder = {.options = options, .profile = profile};
    describe(profile, options);
    signal_relay_init(&recorder.signals);
    cpu_plan_init(&recorder.cpus);
    progress_init(&recorder.progress, !options->quiet);
    matcher_init(&recorder.matcher, &options->capture);
    recorder.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    recorder.decoder = decoder_create(&options->capture);
    recorder_start_schedule(&recorder);
    if (start(&recorder, error))
        run_all(&recorder, error);
    else
        recorder.result.status = STATUS_OUR_FAILURE;
    recorder.result.failed = error->message != NULL;
    if (recorder.result.first_pid) {
        finish_profile(&recorder);
        add_doubts(&recorder);
    }
    progress_hide(&recorder.progress);
    if (recorder.result.first_pid)
        finish(context, &recorder.result);
    recorder_deinit(&recorder);
    return recorder.result;
}
