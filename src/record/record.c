#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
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

bool is_attaching(const struct record_options *options)
{
    return options->pids || options->remote;
}

const char *option_that_needs_calls(const struct record_options *options)
{
    return options->capture.is_region ? "--from"
           : options->repeats         ? "--loop-call"
           : options->slower_than     ? "--slower-than"
           : options->condition       ? "--if"
           : options->label           ? "--label"
           : options->calls           ? "--calls"
                                      : NULL;
}

const char *kind_of_place(const struct record_options *options, size_t function)
{
    const struct function_spec *spec = &options->capture.functions[function];
    return function_spec_is_probe(spec)  ? "such"
           : function_spec_is_line(spec) ? "line"
                                         : "function";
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
            found |= target_function_was_found(recorder->processes[j]->target, i);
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
        if (gdb_pid(recorder->processes[i]->gdb))
            cpu_plan_apply(&recorder->cpus, gdb_pid(recorder->processes[i]->gdb));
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
        text_printf(&functions, "%s%s",
                    !i                           ? ""
                    : options->capture.is_region ? " to "
                                                 : ", ",
                    options->functions[i]);
    profile->scope.function = profile_intern(profile, functions.data);
    profile->scope.condition = profile_intern(profile, options->condition);
    profile->scope.thread = profile_intern(profile, options->thread);
    profile->scope.slower_than = options->slower_than;
    profile->scope.method = !functions.length                 ? SCOPE_NONE
                            : options->scope == CHOOSE_FILTER ? SCOPE_FILTER
                                                              : SCOPE_BREAKPOINT;
}

static const char *advice_on(const struct recorder *recorder, size_t function)
{
    const char *best = NULL;
    if (recorder->children_ran && !recorder->options->children)
        return "It started other processes: if the function is in one of those, use --children.";
    for (size_t i = 0; i < recorder->process_count; i++) {
        const char *advice = target_function_advice(recorder->processes[i]->target, function);
        if (advice && (!best || starts_with(advice, "Did you mean")))
            best = advice;
    }
    return best                          ? best
           : recorder->options->children ? "Check the name, and build with -g."
                                         : "The program ended before its libraries were loaded.";
}

static void check_functions_were_found(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    size_t unknown = recorder_unknown_function(recorder);
    if (unknown != SIZE_MAX && (is_attaching(options) || !recorder->ending_signal)) {
        const char *advice = advice_on(recorder, unknown);
        fail(error, "there is no %s %s in %s%s. %s%s", kind_of_place(options, unknown),
             options->functions[unknown], options->command[0],
             options->children ? ", its children or their libraries" : " or its libraries", advice,
             options->capture.debug_folders && strstr(advice, "stripped")
                 ? " No file in the folders given has its build id."
                 : "");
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
        .is_region = capture->is_region,
        .condition = recorder->options->condition,
        .label = recorder->options->label,
        .follows_children = recorder->options->children,
        .repeats_call = recorder->options->repeats > 0,
        .are_in_an_executable = &recorder->functions_are_in_an_executable,
        .sysroot = recorder->options->sysroot,
        .track_calls = recorder->profile->scope.method == SCOPE_BREAKPOINT,
        .needs_all_symbols =
            capture->method == CAPTURE_LIVE || capture->watch_count || recorder->options->label};
    bool started = gdb_check_version(capture->gdb_path, error);
    size_t count = recorder->options->pids ? recorder->options->pid_count : 1;
    while (started && recorder->process_count < count) {
        struct traced *process = xcalloc(1, sizeof *process);
        process->run = recorder->process_count;
        *APPEND(recorder->processes, recorder->process_count) = process;
        started = traced_init(process, recorder, error);
    }
    return started;
}

static void recorder_deinit(struct recorder *recorder)
{
    judge_destroy(recorder->judge);
    decoder_destroy(recorder->decoder);
    for (size_t i = 0; i < recorder->process_count; i++)
        traced_destroy(recorder->processes[i]);
    free(recorder->processes);
    free(recorder->arrivals);
    error_deinit(&recorder->refusal);
    long_waits_deinit(&recorder->long_waits);
    stacks_deinit(&recorder->stacks);
    code_files_deinit(&recorder->files);
    matcher_deinit(&recorder->matcher);
    map_deinit(&recorder->unknown_watches);
    free(recorder->threads);
    free(recorder->run_seconds);
    close(recorder->timer);
    close(recorder->wake);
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
    recorder.wake = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    recorder.decoder = decoder_create(&options->capture);
    recorder_start_schedule(&recorder);
    if (start(&recorder, error))
        (is_attaching(options) ? attach_all : run_all)(&recorder, error);
    else
        recorder.result.status = STATUS_OUR_FAILURE;
    if (!error->message && recorder.refusal.message) {
        fail(error, "%s", recorder.refusal.message);
        recorder.result.status = STATUS_OUR_FAILURE;
    }
    if (!error->message && recorder.began)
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
