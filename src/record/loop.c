#include <math.h>
#include <poll.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/child.h"
#include "base/text.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "record/recorder.h"

enum { MOST_THREADS_TO_SURVEY = 50 };
static const double review_interval = 0.1, check_interval = 1;
/* A program that has not stopped by now, after Ctrl-Z, does not mean to. */
static const double suspension_patience = 1;

static void take_signals(struct recorder *recorder)
{
    pid_t program = recorder->options->pids ? 0 : recorder->processes->pid;
    int signal = signal_relay_pass_on(&recorder->signals, program);
    if (is_stop_signal(signal))
        recorder->suspension = monotonic_now();
    else if (signal)
        recorder->ending_signal = signal;
}

void wait_until(struct recorder *recorder, double time)
{
    size_t count = recorder->process_count;
    AUTO_FREE struct pollfd *ready = xcalloc(count + 2, sizeof *ready);
    for (size_t i = 0; i < count; i++) {
        const struct traced *process = &recorder->processes[i];
        ready[i] = (struct pollfd){
            process->state == TRACED_SAMPLING ? gdb_descriptor(process->gdb) : -1, POLLIN, 0};
    }
    ready[count] = (struct pollfd){recorder->signals.descriptor, POLLIN, 0};
    ready[count + 1] = (struct pollfd){recorder->timer, POLLIN, 0};
    /* Unlike a timeout, a timer has no slack by which it could fall in with the program's own. */
    double seconds = floor(time);
    struct itimerspec alarm = {.it_value = {(time_t)seconds, (long)((time - seconds) * 1e9)}};
    timerfd_settime(recorder->timer, TFD_TIMER_ABSTIME, &alarm, NULL);
    poll(ready, count + 2, -1);
    if (ready[count].revents)
        take_signals(recorder);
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
        text_printf(&line, "%zu of %zu samples, ",
                    held < options->samples ? held : options->samples, options->samples);
    else
        text_printf(&line, "%zu sample%s, ", held, plural(held));
    if (options->pids)
        attach_describe_need(recorder, &line);
    else
        text_printf(&line, options->enough ? "run %zu" : "run %zu of %u",
                    recorder->profile->run_count + 1, options->runs);
    progress_show(&recorder->progress, text_string(&line));
}

static void on_start(struct recorder *recorder, struct traced *process,
                     const struct target_event *event)
{
    if (!recorder->run_began)
        recorder->run_began = event->resumed;
    if (!recorder->began) {
        recorder->began = event->resumed;
        recorder->result.first_pid = event->tid;
    }
    if (!target_architecture(process->target))
        recorder_warn_now(recorder,
                          "the program is not for x86-64, so it is read in place (--capture "
                          "live), and a pause can make calls such as epoll_wait fail with EINTR.");
    if (event->text)
        recorder_warn_now(recorder,
                          "%s is setuid or setgid, and a program under a debugger may not get that "
                          "privilege. Start it yourself, and use `sudo midstride attach`.",
                          event->text);
    struct thread_status status;
    if (!recorder->can_preempt && proc_thread_status(event->tid, &status))
        recorder_avoid_cpu(recorder, status.cpu);
}

static void handle(struct recorder *recorder, struct traced *process,
                   const struct target_event *event)
{
    if (event->kind == TARGET_STARTED)
        on_start(recorder, process, event);
    if (event->kind == TARGET_ENDED || event->kind == TARGET_DETACHED) {
        process->state = event->kind == TARGET_ENDED ? TRACED_DONE : TRACED_AWAY;
        process->look_at = monotonic_now() + 0.02;
    } else if (event->kind == TARGET_PAUSED) {
        sampler_on_pause(recorder, process, event);
    } else if (event->kind == TARGET_FUNCTION_UNKNOWN) {
        recorder_tell(recorder, "warning: no function %s so far. %s",
                      recorder->options->functions[event->function],
                      target_function_advice(process->target, event->function));
    } else if (event->kind == TARGET_BAD_EXPRESSION) {
        if (!recorder->told_bad_expression)
            recorder_warn_now(recorder, "%s Use the function's own arguments, or $arg1 to $arg6.",
                              event->text);
        recorder->told_bad_expression = true;
    } else {
        scope_handle_event(recorder, process, event);
    }
}

static void detach_all(struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->process_count; i++)
        if (recorder->processes[i].state == TRACED_SAMPLING)
            target_detach(recorder->processes[i].target);
}

/* A stopped driver would leave threads waiting at its breakpoints, so it lets go first. */
static void suspend_if_asked(struct recorder *recorder, double now)
{
    if (!recorder->suspension)
        return;
    if (recorder->options->pids)
        detach_all(recorder);
    if (recorder->options->pids || process_is_stopped(recorder->processes->pid)) {
        progress_hide(&recorder->progress);
        raise(SIGSTOP);
        recorder->suspension = 0;
    } else if (now > recorder->suspension + suspension_patience) {
        recorder->suspension = 0;
    }
}

static void end_if_due(struct recorder *recorder, double now, double end)
{
    const struct record_options *options = recorder->options;
    recorder->out_of_time |= now >= end;
    if (recorder->has_enough ||
        !(recorder->out_of_time ||
          (options->calls && recorder->profile->scope.calls >= options->calls) ||
          (options->pids && (recorder->ending_signal || attach_has_enough(recorder, now)))))
        return;
    recorder->has_enough = true;
    scope_set_sampling(recorder, false, now);
    detach_all(recorder);
    if (recorder->out_of_time && !options->pids)
        kill(recorder->processes->pid, SIGTERM);
}

static void do_chores(struct recorder *recorder, double now, double start)
{
    long_waits_review(&recorder->long_waits, &recorder->stacks, start, now);
    show_progress(recorder);
    snapshot_if_due(recorder, now);
    recorder->next_review = now + review_interval;
    if (now < recorder->next_check)
        return;
    recorder->next_check = now + check_interval;
    for (struct traced *process = recorder->processes;
         process < recorder->processes + recorder->process_count; process++) {
        if (process->state == TRACED_SAMPLING)
            gdb_check_alive(process->gdb);
        if (recorder->options->pids && recorder->thread_count < MOST_THREADS_TO_SURVEY)
            process_usage(process->pid, &process->usage);
    }
}

/* Returns when it next has something to do. */
static double keep_time(struct recorder *recorder, double now)
{
    const struct record_options *options = recorder->options;
    double start = recorder->run_began ? recorder->run_began + options->delay : INFINITY;
    double end =
        recorder->began && options->duration ? recorder->began + options->duration : INFINITY;
    end_if_due(recorder, now, end);
    suspend_if_asked(recorder, now);
    if (now >= start && !recorder->has_enough)
        scope_set_sampling(recorder, true, start);
    if (recorder->judge)
        judge_collect(recorder->judge, false);
    if (now >= recorder->next_review)
        do_chores(recorder, now, start);
    return fmin(recorder->next_review,
                fmin(start > now ? start : INFINITY, end > now ? end : INFINITY));
}

/* Children inherit these, so they are in force only while the processes are followed. */
static void set_punctual(struct recorder *recorder, bool punctual)
{
    recorder->can_preempt = cpu_use_short_slice(0, punctual);
    for (size_t i = 0; i < recorder->process_count; i++)
        if (gdb_pid(recorder->processes[i].gdb))
            cpu_use_short_slice(gdb_pid(recorder->processes[i].gdb), punctual);
    recorder_avoid_cpu(recorder, -1);
}

/* Until a target's own events are all in, we may be wrong about who is in scope. */
static void take_events(struct recorder *recorder, struct traced *process)
{
    struct target_event event;
    do {
        if (!target_next_event(process->target, &event))
            return;
        handle(recorder, process, &event);
    } while (target_has_events(process->target));
}

double follow_processes(struct recorder *recorder, struct error *error)
{
    struct traced *first = recorder->processes, *end = first + recorder->process_count;
    set_punctual(recorder, true);
    for (bool any_left = true; any_left;) {
        for (struct traced *process = first; process < end; process++)
            if (process->state == TRACED_SAMPLING)
                take_events(recorder, process);
        double now = monotonic_now(), next = keep_time(recorder, now);
        bool has_news = any_left = false;
        for (struct traced *process = first; process < end; process++) {
            traced_look_after(process, recorder, now);
            if (process->state == TRACED_SAMPLING && target_has_events(process->target))
                take_events(recorder, process);
            next = process->state == TRACED_AWAY ? fmin(next, process->look_at) : next;
            any_left |= process->state != TRACED_DONE;
        }
        sampler_look(recorder);
        for (const struct traced *process = first; process < end; process++)
            has_news |= process->state == TRACED_SAMPLING &&
                        (gdb_has_notices(process->gdb) || gdb_is_lost(process->gdb));
        if (any_left && !has_news)
            wait_until(recorder, fmin(next, sampler_next_look(recorder)));
    }
    double ended = monotonic_now();
    set_punctual(recorder, false);
    scope_set_sampling(recorder, false, ended);
    long_waits_end_run(&recorder->long_waits, &recorder->stacks,
                       recorder->run_began + recorder->options->delay, ended);
    for (const struct traced *process = first; process < end; process++) {
        if (gdb_is_lost(process->gdb)) {
            fail(error,
                 "%s, so sampling ended early, and its breakpoints were taken out of the program. "
                 "Try "
                 "again, or name another GDB with --gdb PATH.",
                 gdb_error(process->gdb));
            recorder->result.status = STATUS_OUR_FAILURE;
        }
    }
    return ended;
}
