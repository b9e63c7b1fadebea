#include <math.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "record/recorder.h"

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
           : options->calls     ? "--calls"
                                : NULL;
}

size_t samples_wanted(const struct record_options *options)
{
    return options->enough    ? options->enough
           : options->samples ? options->samples
                              : DEFAULT_SAMPLES;
}

size_t recorder_unknown_function(const struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->options->capture.function_count; i++) {
        bool found = false;
        for (size_t j = 0; j < recorder->process_count; j++)
            found |= target_function_was_found(recorder->processes[j].target, i);
        if (!found)
            return i;
    }
    return SIZE_MAX;
}

void recorder_avoid_cpu(struct recorder *recorder, int cpu)
{
    if (!cpu_plan_avoid(&recorder->cpus, cpu))
        return;
    for (size_t i = 0; i < recorder->process_count; i++)
        if (gdb_pid(recorder->processes[i].gdb))
            cpu_plan_apply(&recorder->cpus, gdb_pid(recorder->processes[i].gdb));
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

static void check_functions_were_found(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    size_t unknown = recorder_unknown_function(recorder);
    if (unknown != SIZE_MAX && (options->pids || !recorder->ending_signal)) {
        fail(error, "there is no function %s in %s or its libraries. %s",
             options->functions[unknown], options->command[0],
             target_function_advice(recorder->processes->target, unknown));
        profile_warn(recorder->profile, "%s", error->message);
        recorder->result.warnings_told = recorder->profile->warning_count;
        recorder->result.status = STATUS_OUR_FAILURE;
    }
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
    bool started = gdb_check_version(capture->gdb_path, error);
    size_t count = recorder->options->pids ? recorder->options->pid_count : 1;
    recorder->processes = xcalloc(count, sizeof *recorder->processes);
    while (started && recorder->process_count < count)
        started = traced_init(&recorder->processes[recorder->process_count++], recorder, error);
    return started;
}

static void recorder_deinit(struct recorder *recorder)
{
    judge_destroy(recorder->judge);
    decoder_destroy(recorder->decoder);
    for (size_t i = 0; i < recorder->process_count; i++)
        traced_deinit(&recorder->processes[i]);
    free(recorder->processes);
    long_waits_deinit(&recorder->long_waits);
    stacks_deinit(&recorder->stacks);
    code_files_deinit(&recorder->files);
    matcher_deinit(&recorder->matcher);
    syscall_names_deinit(&recorder->syscall_names);
    free(recorder->threads);
    free(recorder->run_seconds);
    close(recorder->timer);
    signal_relay_deinit(&recorder->signals);
}

struct record_result record(const struct record_options *options, struct profile *profile,
                            const struct record_hooks *hooks, struct error *error)
{
    struct recorder recorder = {.options = options, .profile = profile, .hooks = hooks};
    describe(profile, options);
    signal_relay_init(&recorder.signals);
    cpu_plan_init(&recorder.cpus);
    progress_init(&recorder.progress, !options->quiet);
    matcher_init(&recorder.matcher, &options->capture);
    recorder.timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    recorder.decoder = decoder_create(&options->capture);
    recorder_start_schedule(&recorder);
    if (start(&recorder, error))
        (options->pids ? attach_all : run_all)(&recorder, error);
    else
        recorder.result.status = STATUS_OUR_FAILURE;
    if (!error->message && recorder.processes->layout)
        check_functions_were_found(&recorder, error);
    snapshot_await(&recorder);
    recorder.result.failed = error->message != NULL;
    if (recorder.result.first_pid) {
        finish_profile(&recorder);
        add_doubts(&recorder);
    }
    progress_hide(&recorder.progress);
    if (recorder.result.first_pid)
        hooks->finish(hooks->context, &recorder.result);
    recorder_deinit(&recorder);
    return recorder.result;
}
