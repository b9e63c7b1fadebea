#include <math.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/text.h"
#include "linux/proc.h"
#include "record/recorder.h"

static const double review_interval = 0.1;

static void wait_until(struct recorder *recorder, double time)
{
    struct pollfd ready[] = {{gdb_descriptor(recorder->gdb), POLLIN, 0},
                             {recorder->signals.descriptor, POLLIN, 0},
                             {recorder->timer, POLLIN, 0}};
    /* Unlike a timeout, a timer has no slack by which it could fall in with the program's own. */
    double seconds = floor(time);
    struct itimerspec alarm = {.it_value = {(time_t)seconds, (long)((time - seconds) * 1e9)}};
    timerfd_settime(recorder->timer, TFD_TIMER_ABSTIME, &alarm, NULL);
    poll(ready, COUNT_OF(ready), -1);
    int signal = ready[1].revents
                     ? signal_relay_pass_on(&recorder->signals, target_pid(recorder->target))
                     : 0;
    if (signal)
        recorder->ending_signal = signal;
}

static void show_progress(struct recorder *recorder)
{
    const struct record_options *options = recorder->options;
    size_t held = recorder->stacks.schedule.counts[ACCEPTED];
    AUTO_TEXT struct text line = {0};
    if (recorder->profile->scope.method == SCOPE_BREAKPOINT)
        text_printf(&line, "%zu call%s, ", (size_t)recorder->calls_seen,
                    plural(recorder->calls_seen));
    if (options->samples)
        text_printf(&line, "%zu of %zu samples", held < options->samples ? held : options->samples,
                    options->samples);
    else
        text_printf(&line, "%zu sample%s", held, plural(held));
    text_printf(&line, ", run %zu", recorder->profile->run_count + 1);
    if (!options->enough)
        text_printf(&line, " of %u", options->runs);
    progress_show(&recorder->progress, text_string(&line));
}

static void on_start(struct recorder *recorder, const struct target_event *event)
{
    if (!recorder->run_began)
        recorder->run_began = event->resumed;
    if (!recorder->began) {
        recorder->began = event->resumed;
        recorder->result.first_pid = event->tid;
    }
    if (!target_architecture(recorder->target))
        recorder_warn_now(recorder,
                          "the program is not for x86-64, so it is read in place (--capture "
                          "live), and a pause can make calls such as epoll_wait fail with EINTR.");
    struct thread_status status;
    if (proc_thread_status(event->tid, &status))
        recorder_avoid_cpu(recorder, status.cpu);
}

static void on_bad_expression(struct recorder *recorder, const char *problem)
{
    if (!recorder->told_bad_expression)
        recorder_warn_now(recorder, "%s Use the function's own arguments, or $arg1 to $arg6.",
                          problem);
    recorder->told_bad_expression = true;
}

/* Returns when it next has something to do. */
static double keep_time(struct recorder *recorder, double now)
{
    const struct record_options *options = recorder->options;
    double start = recorder->run_began ? recorder->run_began + options->delay : INFINITY;
    double end =
        recorder->began && options->duration ? recorder->began + options->duration : INFINITY;
    if (now >= end && !recorder->out_of_time) {
        recorder->out_of_time = true;
        scope_set_sampling(recorder, false, now);
        target_stop_tracking_calls(recorder->target);
        kill(target_pid(recorder->target), SIGTERM);
    }
    if (now >= start && !recorder->out_of_time)
        scope_set_sampling(recorder, true, start);
    if (recorder->judge)
        judge_collect(recorder->judge, false);
    if (now >= recorder->next_review) {
        long_waits_review(&recorder->long_waits, &recorder->stacks, start, now);
        show_progress(recorder);
        recorder->next_review = now + review_interval;
    }
    return fmin(recorder->next_review,
                fmin(start > now ? start : INFINITY, end > now ? end : INFINITY));
}

/* Returns when the program ended. */
static double follow_program(struct recorder *recorder)
{
    for (;;) {
        struct target_event event;
        bool has_event = target_next_event(recorder->target, &event);
        if (has_event && event.kind == TARGET_ENDED)
            return event.stopped;
        if (has_event && event.kind == TARGET_STARTED)
            on_start(recorder, &event);
        if (has_event && event.kind == TARGET_PAUSED)
            sampler_on_pause(recorder, &event);
        else if (has_event && event.kind == TARGET_FUNCTION_UNKNOWN)
            recorder_tell(recorder, "warning: no function %s so far. %s",
                          recorder->options->functions[event.function],
                          target_function_advice(recorder->target, event.function));
        else if (has_event && event.kind == TARGET_BAD_EXPRESSION)
            on_bad_expression(recorder, event.text);
        else if (has_event)
            scope_handle_event(recorder, &event);

        /* Until the target's own events are all in, we may be wrong about who is in scope. */
        if (target_has_events(recorder->target))
            continue;
        double chore = keep_time(recorder, monotonic_now());
        sampler_look(recorder);
        if (!has_event && !gdb_has_notices(recorder->gdb))
            wait_until(recorder, fmin(chore, sampler_next_look(recorder)));
    }
}

static double seconds_of(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

static struct run reap(struct recorder *recorder, double ended)
{
    int status = 0;
    struct rusage usage = {0};
    while (!target_reap(recorder->target, &status, &usage))
        wait_until(recorder, (ended = monotonic_now()) + 0.01);
    return (struct run){.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1,
                        .signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0,
                        .wall_seconds = recorder->run_began ? ended - recorder->run_began : 0,
                        .user_seconds = seconds_of(usage.ru_utime),
                        .system_seconds = seconds_of(usage.ru_stime),
                        .max_rss_kb = usage.ru_maxrss,
                        .minor_faults = usage.ru_minflt,
                        .major_faults = usage.ru_majflt,
                        .context_switches = usage.ru_nvcsw + usage.ru_nivcsw};
}

/* Children inherit these, so they are in force only between a launch and the run's end. */
static void set_punctual(struct recorder *recorder, bool punctual)
{
    cpu_use_short_slice(0, punctual);
    if (gdb_pid(recorder->gdb))
        cpu_use_short_slice(gdb_pid(recorder->gdb), punctual);
    recorder_avoid_cpu(recorder, -1);
}

bool run_once(struct recorder *recorder, struct error *error)
{
    recorder->run_began = 0;
    recorder->costs =
        (struct stop_costs){.function_has_timed_waits = recorder->costs.function_has_timed_waits};
    if (!target_launch(recorder->target, recorder->options->command, &recorder->signals, error)) {
        recorder->result.status = STATUS_OUR_FAILURE;
        return false;
    }
    set_punctual(recorder, true);
    double ended = follow_program(recorder);
    set_punctual(recorder, false);
    scope_set_sampling(recorder, false, ended);
    long_waits_end_run(&recorder->long_waits, &recorder->stacks,
                       recorder->run_began + recorder->options->delay, ended);
    if (gdb_is_lost(recorder->gdb)) {
        fail(error, "%s, so sampling ended early. Try again, or name another GDB with --gdb PATH.",
             gdb_error(recorder->gdb));
        target_abandon(recorder->target);
    }
    struct run run = reap(recorder, ended);
    int failure = target_launch_failure(recorder->target, error);
    if (!failure)
        *APPEND(recorder->profile->runs, recorder->profile->run_count) = run;
    if (failure || gdb_is_lost(recorder->gdb))
        recorder->result.status = failure ? failure : STATUS_OUR_FAILURE;
    return !failure && !gdb_is_lost(recorder->gdb);
}
