#include <math.h>
#include <poll.h>
#include <sys/eventfd.h>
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

void take_signals(struct recorder *recorder, pid_t program)
{
    int signal = signal_relay_pass_on(&recorder->signals, program);
    if (is_stop_signal(signal))
        recorder->suspension = monotonic_now();
    else if (signal)
        recorder->ending_signal = signal;
}

void wait_until(struct recorder *recorder, double time)
{
    size_t count = recorder->process_count;
    AUTO_FREE struct pollfd *ready = xcalloc(count + 3, sizeof *ready);
    for (size_t i = 0; i < count; i++) {
        const struct traced *process = recorder->processes[i];
        ready[i] = (struct pollfd){
            process->state == TRACED_SAMPLING ? gdb_descriptor(process->gdb) : -1, POLLIN, 0};
    }
    ready[count] = (struct pollfd){recorder->signals.descriptor, POLLIN, 0};
    ready[count + 1] = (struct pollfd){recorder->timer, POLLIN, 0};
    ready[count + 2] = (struct pollfd){recorder->wake, POLLIN, 0};
    /* Unlike a timeout, a timer has no slack by which it could fall in with the program's own. */
    double seconds = floor(time);
    struct itimerspec alarm = {.it_value = {(time_t)seconds, (long)((time - seconds) * 1e9)}};
    timerfd_settime(recorder->timer, TFD_TIMER_ABSTIME, &alarm, NULL);
    poll(ready, count + 3, -1);
    if (ready[count].revents)
        take_signals(recorder, is_attaching(recorder->options) ? 0 : recorder->processes[0]->pid);
    if (ready[count + 2].revents)
        eventfd_read(recorder->wake, &(eventfd_t){0});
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
    if (is_attaching(options))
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
    if (!target_architecture(process->target) && !recorder->options->remote)
        recorder_warn_now(
            recorder, "the program is not for x86-64 or i386, so it is read in place (--capture "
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
    } else if (event->kind == TARGET_FORKED) {
        children_on_fork(recorder, process, event);
    } else if (event->kind == TARGET_KEPT_AT_CALL) {
        repeat_begin(recorder, event);
    } else if (event->kind == TARGET_FUNCTION_UNKNOWN) {
        if (!recorder->options->children)
            recorder_tell(recorder, "warning: no %s %s so far. %s",
                          kind_of_place(recorder->options, event->function),
                          recorder->options->functions[event->function],
                          target_function_advice(process->target, event->function));
    } else if (event->kind == TARGET_BAD_EXPRESSION) {
        if (!recorder->told_bad_expression)
            recorder_warn_now(
                recorder,
                "%s%s Use the function's own arguments, or $arg1 to $arg6, and call nothing. To "
                "choose by a string, use --label, and then `report --only label:TEXT`.",
                event->text, ends_with(event->text, ".") ? "" : ".");
        recorder->told_bad_expression = true;
    } else {
        scope_handle_event(recorder, process, event);
    }
}

static void detach_all(struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->process_count; i++)
        if (recorder->processes[i]->state == TRACED_SAMPLING)
            target_detach(recorder->processes[i]->target);
}

/* A stopped driver would leave threads waiting at its breakpoints, so it lets go first. */
static void suspend_if_asked(struct recorder *recorder, double now)
{
    if (!recorder->suspension)
        return;
    bool is_due = is_attaching(recorder->options) || recorder->processes[0]->state == TRACED_DONE ||
                  process_is_stopped(recorder->processes[0]->pid);
    if (is_due && !recorder->arrival_count) {
        detach_all(recorder);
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
    bool only_children_are_left =
        !is_attaching(options) && recorder->processes[0]->state == TRACED_DONE;
    recorder->out_of_time |= now >= end;
    if (recorder->has_enough ||
        !(recorder->out_of_time || recorder->refusal.message ||
          (options->calls && recorder->profile->scope.calls >= options->calls) ||
          (only_children_are_left && recorder->ending_signal) ||
          (is_attaching(options) && (recorder->ending_signal || attach_has_enough(recorder, now)))))
        return;
    recorder->has_enough = true;
    scope_set_sampling(recorder, false, now);
    if (recorder->repeat.is_on) /* so that the program finds its files as it left them */
        repeat_end(recorder);
    detach_all(recorder);
    for (size_t i = 0;
         recorder->out_of_time && !is_attaching(options) && i < recorder->process_count; i++)
        if (recorder->processes[i]->state != TRACED_DONE)
            kill(recorder->processes[i]->pid, SIGTERM);
}

static void tell_of_orphans(struct recorder *recorder)
{
    if (recorder->told_of_orphans || recorder->options->quiet || recorder->has_enough ||
        is_attaching(recorder->options) || recorder->processes[0]->state != TRACED_DONE)
        return;
    recorder->told_of_orphans = true;
    recorder_tell(
        recorder,
        "%s has ended, but its children go on. Ctrl-C ends the sampling, and leaves them running.",
        recorder->options->command[0]);
}

static void do_chores(struct recorder *recorder, double now, double start)
{
    long_waits_review(&recorder->long_waits, &recorder->stacks, start);
    show_progress(recorder);
    snapshot_if_due(recorder, now);
    recorder->next_review = now + review_interval;
    for (size_t i = 0; i < recorder->process_count; i++)
        if (recorder->processes[i]->state == TRACED_SAMPLING)
            target_look_around(recorder->processes[i]->target);
    if (now < recorder->next_check)
        return;
    recorder->next_check = now + check_interval;
    tell_of_orphans(recorder);
    for (size_t i = 0; i < recorder->process_count; i++) {
        struct traced *process = recorder->processes[i];
        if (process->state == TRACED_SAMPLING)
            gdb_check_alive(process->gdb);
        if (i < recorder->options->pid_count && recorder->thread_count < MOST_THREADS_TO_SURVEY)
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
        if (gdb_pid(recorder->processes[i]->gdb))
            cpu_use_short_slice(gdb_pid(recorder->processes[i]->gdb), punctual);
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

/* Returns whether any process is left. */
static bool take_a_turn(struct recorder *recorder)
{
    /* Handling an event can shorten the list, and one that is passed over then still has news. */
    for (size_t i = 0; i < recorder->process_count; i++)
        if (recorder->processes[i]->state == TRACED_SAMPLING)
            take_events(recorder, recorder->processes[i]);
    children_collect(recorder);
    repeat_go_on(recorder);
    double now = monotonic_now(), next = keep_time(recorder, now);
    for (size_t i = 0; i < recorder->process_count; i++) {
        struct traced *process = recorder->processes[i];
        traced_look_after(process, recorder, now);
        if (process->state == TRACED_SAMPLING && target_has_events(process->target))
            take_events(recorder, process);
    }
    sampler_look(recorder);
    bool has_news = false, any_left = recorder->arrival_count > 0;
    for (size_t i = 0; i < recorder->process_count; i++) {
        const struct traced *process = recorder->processes[i];
        next = process->state == TRACED_AWAY ? fmin(next, process->look_at) : next;
        any_left |= process->state != TRACED_DONE;
        has_news |= process->state == TRACED_SAMPLING &&
                    (target_has_events(process->target) || gdb_has_notices(process->gdb) ||
                     gdb_is_lost(process->gdb));
    }
    if (any_left && !has_news)
        wait_until(recorder, fmin(next, sampler_next_look(recorder)));
    return any_left;
}

double follow_processes(struct recorder *recorder, struct error *error)
{
    set_punctual(recorder, true);
    while (take_a_turn(recorder))
        ;
    double ended = monotonic_now();
    set_punctual(recorder, false);
    scope_set_sampling(recorder, false, ended);
    long_waits_end_run(&recorder->long_waits, &recorder->stacks,
                       recorder->run_began + recorder->options->delay);
    for (size_t i = 0; i < recorder->process_count; i++) {
        if (gdb_is_lost(recorder->processes[i]->gdb)) {
            fail(error,
                 "%s, so sampling ended early%s. Try again, or name another GDB with --gdb PATH.",
                 gdb_error(recorder->processes[i]->gdb),
                 recorder->options->remote ? ""
                                           : ", and its breakpoints were taken out of the program");
            recorder->result.status = STATUS_OUR_FAILURE;
        }
    }
    return ended;
}
