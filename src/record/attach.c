#include <math.h>

#include "base/text.h"
#include "linux/process.h"
#include "record/recorder.h"

static const double least_seconds = 10, between_tellings = 3;

static bool has_end_of_its_own(const struct record_options *options)
{
    return options->duration || options->calls;
}

void attach_describe_need(const struct recorder *recorder, struct text *text)
{
    size_t held = recorder->stacks.schedule.counts[ACCEPTED],
           wanted = samples_wanted(recorder->options);
    if (held >= wanted)
        text_add_string(text, "enough; Ctrl-C ends it");
    else if (held && recorder->profile->scope.method == SCOPE_FILTER) /* which counts no calls */
        text_add_string(text, "trigger more calls");
    else if (held && recorder->calls_seen)
        text_printf(text, "trigger about %.0f more calls",
                    ceil((double)(wanted - held) * recorder->calls_seen / held));
    else
        text_printf(text, "waiting for %s",
                    recorder->profile->scope.function ? "calls" : "samples");
}

bool attach_has_enough(struct recorder *recorder, double now)
{
    const struct record_options *options = recorder->options;
    size_t held = recorder->stacks.schedule.counts[ACCEPTED], wanted = samples_wanted(options);
    if (options->enough && held >= wanted)
        return true;
    if (has_end_of_its_own(options) || !recorder->began ||
        now < recorder->began + options->delay + least_seconds)
        return false;
    /* Without a function, waits count only once it is known whether their threads are idle. */
    if (held >= wanted || !options->capture.function_count) {
        if (recorder->told_at)
            recorder_tell(recorder, "that is enough samples.");
        return true;
    }
    if (!options->quiet && now > recorder->told_at + between_tellings &&
        (!recorder->told_at || held != recorder->told_samples)) {
        AUTO_TEXT struct text need = {0};
        attach_describe_need(recorder, &need);
        recorder_tell(recorder, "%zu of %zu samples: %s, or press Ctrl-C.", held, wanted,
                      text_string(&need));
        recorder->told_at = now;
        recorder->told_samples = held;
    }
    return false;
}

static void attach_to_pids(struct recorder *recorder, struct error *error)
{
    for (size_t i = 0; i < recorder->options->pid_count && !error->message; i++) {
        struct traced *process = recorder->processes[i];
        process->pid = recorder->options->pids[i];
        process_usage(process->pid, &process->first_usage);
        process->usage = process->first_usage;
        if (process_is_stopped(process->pid)) {
            process->state = TRACED_AWAY;
            recorder_warn_now(
                recorder,
                "process %d is stopped, and stays so. Sampling begins if it is continued.",
                process->pid);
        } else if (target_attach(process->target, process->pid, error)) {
            process->state = TRACED_SAMPLING;
        }
    }
    for (size_t i = 0; i < recorder->options->pid_count && !error->message; i++)
        children_find(recorder, recorder->processes[i]);
}

static void connect_to_stub(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    struct traced *process = recorder->processes[0];
    if (!target_connect(
            process->target,
            &(struct remote_options){options->remote, options->command[0], options->all_stop},
            error))
        return;
    process->state = TRACED_SAMPLING;
    bool is_all_stop = recorder->is_all_stop = target_stops_all_threads(process->target);
    bool knows_registers = target_architecture(process->target) != NULL;
    if (recorder->profile->scope.method == SCOPE_BREAKPOINT && (is_all_stop || !knows_registers)) {
        if (option_that_needs_calls(options) || options->scope == CHOOSE_BREAKPOINT) {
            fail(error, "%s needs calls, and those cannot be followed %s. Leave it out.",
                 option_that_needs_calls(options) ? option_that_needs_calls(options)
                                                  : "--scope breakpoint",
                 is_all_stop ? "in all-stop mode" : "on this processor");
            return;
        }
        scope_use_filter(recorder);
    }
}

static struct run run_of(struct recorder *recorder, struct traced *process, double seconds)
{
    if (recorder->options->remote)
        return (struct run){.exit_code = -1,
                            .wall_seconds = seconds,
                            .user_seconds = UNKNOWN_SECONDS,
                            .system_seconds = UNKNOWN_SECONDS};
    if (!process_usage(process->pid, &process->usage))
        recorder_warn_now(recorder, "process %d ended while it was being sampled.", process->pid);
    struct run run = run_between(&process->first_usage, &process->usage, seconds);
    run_add_origin(&run, recorder->profile);
    return run;
}

void attach_all(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    size_t count = recorder->process_count;
    (options->remote ? connect_to_stub : attach_to_pids)(recorder, error);
    if (error->message) {
        recorder->result.status = STATUS_OUR_FAILURE;
        return;
    }
    recorder->began = recorder->run_began = monotonic_now();
    recorder->result.first_pid = options->pids ? options->pids[0] : getpid();
    if (!options->quiet)
        recorder_tell(recorder, "attached. %sCtrl-C ends it.",
                      has_end_of_its_own(options)
                          ? ""
                          : "Sampling for 10 s, or until there are enough samples; ");
    double ended = follow_processes(recorder, error);
    for (size_t i = 0; i < count; i++) {
        struct run run = run_of(recorder, recorder->processes[i], ended - recorder->began);
        *APPEND(recorder->profile->runs, recorder->profile->run_count) = run;
    }
}
