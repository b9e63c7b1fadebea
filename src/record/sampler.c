#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "linux/proc.h"
#include "linux/process.h"
#include "record/recorder.h"

enum {
    MOST_AT_ONCE = 4, /* GDB serves one thread at a time, so more would only wait longer */
    SETTLING_CHECKS = 4,
};
static const double prompt_stop = 150e-6, slowest_poll = 500e-6, settling_time = 150e-6,
                    lost_stop = 0.05, punctual = 200e-6;
/* Under attach, pauses may take this much of a thread's second; a cut aims well below it. */
static const double pause_budget = 0.045, pause_aim = 0.04, remote_leeway = 4;
/* Many waiting threads are looked at less often than they tick, to keep the driver punctual. */
static const double time_per_waiting_thread = 100e-6, most_of_a_wait = 1.0 / 16;

static struct schedule *schedule_of(struct recorder *recorder)
{
    return &recorder->stacks.schedule;
}

static void release_stack(struct sampled_thread *thread, double now)
{
    if (thread->stack) {
        thread->stack->users--;
        thread->stack->seen_to_end = now;
        thread->last_seen = fmax(thread->stack->taken, thread->stack->last_seen);
    }
    thread->stack = NULL;
    thread->phase = RUNNING;
    thread->look_at = 0;
}

static size_t threads_being_served(const struct recorder *recorder, double now)
{
    size_t count = 0;
    for (const struct sampled_thread *thread = recorder->threads;
         thread < recorder->threads + recorder->thread_count; thread++)
        count += thread->phase == STOPPED ||
                 (thread->phase == STOPPING && now - thread->pause.asked < 2 * prompt_stop);
    return count;
}

static double next_look_for_tick(const struct recorder *recorder,
                                 const struct sampled_thread *thread)
{
    return fmax(thread->look_at, schedule_next_tick(&recorder->stacks.schedule, thread->lane));
}

static double next_glance(const struct recorder *recorder, const struct sampled_thread *thread)
{
    if (recorder->profile->scope.method != SCOPE_NONE || recorder->options->remote)
        return INFINITY;
    double last = fmax(thread->looked_at, thread->began);
    return last + fmax(recorder->thread_count * time_per_waiting_thread,
                       glance_spacing(last - thread->began));
}

static double next_look(const struct recorder *recorder, const struct sampled_thread *thread,
                        bool can_pause)
{
    if (thread->phase == STOPPING || thread->phase == SETTLING)
        return thread->look_at;
    if (thread->lane == NO_LANE || thread->phase == STOPPED || !can_pause)
        return INFINITY;
    return fmin(next_look_for_tick(recorder, thread), next_glance(recorder, thread));
}

static struct sampled_thread *most_urgent(const struct recorder *recorder, double *time)
{
    bool can_pause = recorder->thread_count <= MOST_AT_ONCE ||
                     threads_being_served(recorder, monotonic_now()) < MOST_AT_ONCE;
    struct sampled_thread *urgent = NULL;
    *time = INFINITY;
    for (size_t i = 0; i < recorder->thread_count; i++) {
        double look = next_look(recorder, &recorder->threads[i], can_pause);
        if (look < *time) {
            *time = look;
            urgent = &recorder->threads[i];
        }
    }
    return urgent;
}

double sampler_next_look(const struct recorder *recorder)
{
    double time;
    most_urgent(recorder, &time);
    return time;
}

static void update_layout(struct recorder *recorder, const struct sampled_thread *thread,
                          bool force)
{
    struct traced *process = thread->process;
    unsigned version = target_code_version(process->target);
    bool is_remote = recorder->options->remote != NULL;
    if (process->layout && process->layout_version == version && (!force || is_remote))
        return;
    layout_release(process->layout);
    process->layout = is_remote ? layout_create_remote(&recorder->files, process->gdb,
                                                       recorder->options->command[0])
                                : layout_create(&recorder->files, thread->tid);
    process->layout_version = version;
}

/* After our stop, a thread blocks once more to go on waiting. It could also have blocked in a new
 * wait at the same place, but then its stack would differ. */
static bool is_still_waiting(struct sampled_thread *thread, char state)
{
    const struct architecture *arch = target_architecture(thread->process->target);
    uint64_t sp, pc;
    if ((state != 'S' && state != 'D') ||
        proc_thread_blocks(thread->tid) != thread->wait.blocks + 1)
        return false;
    if (!thread->wait.confirmed)
        thread->wait.confirmed =
            proc_thread_position(thread->tid, &sp, &pc) &&
            sp == thread->wait.registers.general[arch->sp] &&
            pc == thread->wait.registers.general[arch->pc] &&
            stack_fingerprint(thread->tid, arch, &thread->wait.registers,
                              thread->process->layout) == thread->wait.fingerprint;
    return thread->wait.confirmed;
}

static void account_for_pause(struct recorder *recorder, struct sampled_thread *thread,
                              enum pause_outcome outcome)
{
    double delay = schedule_pause(schedule_of(recorder), thread->lane, thread->pause.stopped,
                                  thread->pause.resumed, outcome, &thread->stack->owner);
    thread->call.delays += delay;
    recorder->pause_delays += delay;
    if (outcome == PAUSE_OUTLASTED_WAIT)
        recorder->outlasted_seconds += delay;
}

static void ask_for_pause(struct recorder *recorder, struct sampled_thread *thread,
                          const struct thread_status *status, double planned)
{
    bool swamped = recorder->judge && judge_is_swamped(recorder->judge);
    if (swamped && !schedule_slow_down(schedule_of(recorder))) {
        schedule_look(schedule_of(recorder), thread->lane, 0, monotonic_now(), NULL);
        return;
    }
    double now = monotonic_now();
    if (schedule_next_tick(schedule_of(recorder), thread->lane) > now)
        return;
    if (target_pause(thread->process->target, thread->tid)) {
        thread->stack = stacks_add(&recorder->stacks, now);
        snprintf(thread->stack->thread_name, sizeof thread->stack->thread_name, "%s", status->name);
        thread->phase = STOPPING;
        thread->pause.was_in_disk_wait = status->state == 'D';
        thread->pause.was_in_our_way = status->cpu == sched_getcpu() && now - planned > punctual;
        thread->pause.asked = thread->pause.stopped = thread->pause.repeated = now;
        thread->look_at = now + prompt_stop;
    }
    schedule_look(schedule_of(recorder), thread->lane, planned, now,
                  thread->stack ? &thread->stack->owner : NULL);
}

static void on_tick(struct recorder *recorder, struct sampled_thread *thread,
                    const struct thread_status *status, double planned, double now)
{
    double rest = recorder->thread_count * time_per_waiting_thread;
    if (thread->phase == WAITING && is_still_waiting(thread, status->state) &&
        scope_wants_thread(recorder, thread->tid, status->name)) {
        schedule_grant(schedule_of(recorder), thread->lane, now, &thread->stack->owner);
        thread->stack->last_seen = now;
        thread->look_at = now + fmin(rest, (now - thread->stack->taken) * most_of_a_wait);
        if (thread->call.open)
            scope_judge_stack(recorder, thread, now);
        return;
    }
    release_stack(thread, now);
    if (!thread->call.open && !scope_wants_thread(recorder, thread->tid, status->name)) {
        schedule_grant(schedule_of(recorder), thread->lane, now, NULL);
        thread->look_at = now + rest;
    } else if (status->state == 'R' || status->state == 'S' || status->state == 'D') {
        ask_for_pause(recorder, thread, status, planned);
    } else { /* GDB holds it, at the call's entry or end, say */
        schedule_look(schedule_of(recorder), thread->lane, planned, now, NULL);
    }
}

static void glance(struct sampled_thread *thread, char state, double now)
{
    if (thread->phase == WAITING && is_still_waiting(thread, state)) {
        thread->stack->last_seen = now;
        return;
    }
    release_stack(thread, now);
    glances_add(&thread->glances, state, proc_thread_blocks(thread->tid), now);
}

/* A stop waits for an fsync or a page fault to end, and that time belongs to the stack. */
static void watch_stopping(struct sampled_thread *thread, char state, double now)
{
    if (state == 'R' || state == 'S' || state == 'D') {
        double wait = fmin(slowest_poll, now - thread->pause.asked);
        thread->pause.stopped = now + wait / 2;
        thread->look_at = now + wait;
        if (state != 'D' && now > thread->pause.repeated + lost_stop) {
            target_insist_on_pause(thread->process->target, thread->tid);
            thread->pause.repeated = now;
        }
    } else {
        thread->phase = STOPPED;
    }
}

static void watch_settling(struct recorder *recorder, struct sampled_thread *thread, char state,
                           double now)
{
    bool same_wait = is_still_waiting(thread, state);
    if (!same_wait && state == 'R' && ++thread->pause.checks < SETTLING_CHECKS) {
        thread->look_at = now + settling_time;
        return;
    }
    account_for_pause(recorder, thread, same_wait ? PAUSE_WITHIN_WAIT : PAUSE_OUTLASTED_WAIT);
    thread->phase = WAITING;
    thread->look_at = 0;
}

void sampler_look(struct recorder *recorder)
{
    double planned, now;
    for (size_t looks = 0; looks <= MOST_AT_ONCE; looks++) {
        struct sampled_thread *thread = most_urgent(recorder, &planned);
        if (!thread || planned > (now = monotonic_now()))
            break;
        struct thread_status status = {.state = 'X', .cpu = -1};
        if (target_thread_status(thread->process->target, thread->tid, &status))
            thread->cpu_seconds = status.cpu_seconds;
        if (!status.is_dying && strchr("RSD", status.state))
            recorder->long_waits.last_alive = now;
        if (thread->phase == STOPPING)
            watch_stopping(thread, status.state, now);
        else if (thread->phase == SETTLING)
            watch_settling(recorder, thread, status.state, now);
        else if ((planned = next_look_for_tick(recorder, thread)) <= now)
            on_tick(recorder, thread, &status, planned, now);
        else
            glance(thread, status.state, now);
        thread->looked_at = now;
    }
    stacks_tidy(&recorder->stacks);
    /* Here, so that it delays neither a tick nor a paused thread. */
    if (recorder->thread_count && !recorder->options->remote)
        update_layout(recorder, &recorder->threads[recorder->thread_count - 1], false);
}

static void describe_wait(struct sampled_thread *thread, const struct paused_thread *paused)
{
    system_call_init(&thread->stack->syscall, paused->arch, target_pid(thread->process->target),
                     thread->tid, &paused->syscall);
    if (paused->syscall.number < 0 && paused->arch && thread->pause.was_in_disk_wait)
        thread->stack->syscall =
            (struct system_call){.name = xstrdup("page fault"), .waiting = true};
}

static bool take_stack(struct recorder *recorder, struct sampled_thread *thread,
                       const struct paused_thread *paused)
{
    const struct capture_options *options = &recorder->options->capture;
    struct stack *stack = thread->stack;
    bool filtering = recorder->profile->scope.method == SCOPE_FILTER;
    update_layout(recorder, thread, false);
    /* Code can run, as relocations do, before GDB hears of its library. */
    update_layout(recorder, thread,
                  paused->arch && !layout_find(thread->process->layout,
                                               paused->registers.general[paused->arch->pc]));
    struct capture_request request = {.gdb = thread->process->gdb,
                                      .gdb_thread = paused->gdb_thread,
                                      .tid = thread->tid,
                                      .arch = paused->arch,
                                      .registers = paused->registers,
                                      .in_syscall = paused->syscall.number >= 0,
                                      .will_be_filtered = filtering,
                                      .unknown_watches = &recorder->unknown_watches,
                                      .layout = thread->process->layout};
    if (!capture_init(&stack->capture, options, &request))
        return false;
    if (filtering && !stack->capture.copy) {
        matcher_update(&recorder->matcher, thread->process->gdb, thread->process->layout_version);
        stack->match = matcher_find(&recorder->matcher, &stack->capture.stack);
    }
    if (!filtering || stack->capture.copy || stack->match.frames)
        capture_read_values(&stack->capture, options, &request);
    describe_wait(thread, paused);
    stack->label = thread->call.open && thread->call.label ? xstrdup(thread->call.label) : NULL;
    stack->return_address = paused->return_address;
    stack->sample.run = recorder->profile->run_count + 1 + thread->process->run;
    stack->sample.seconds = stack->taken - recorder->run_began;
    stack->sample.pid = target_pid(thread->process->target);
    stack->sample.tid = abs(thread->tid);
    if (recorder->options->children || recorder->options->pid_count > 1)
        process_title(thread->tid, stack->process_name, sizeof stack->process_name);
    stack->sample.call = thread->call.open ? thread->call.number : 0;
    return true;
}

static bool remember_wait(struct sampled_thread *thread, const struct paused_thread *paused)
{
    if (!paused->syscall.will_wait_on || !(thread->wait.blocks = proc_thread_blocks(thread->tid)))
        return false;
    thread->wait.registers = paused->registers;
    thread->wait.fingerprint =
        stack_fingerprint(thread->tid, paused->arch, &paused->registers, thread->process->layout);
    thread->wait.confirmed = false;
    struct stack *stack = thread->stack;
    stack->first_seen = glances_date_wait(&thread->glances, thread->wait.blocks, stack->taken);
    stack->seconds_elsewhere =
        fmax(0, fmax(thread->last_seen, thread->glances.ran_after) - thread->began);
    return true;
}

/* A remote thread cannot be watched after the pause. One that was in the same wait the time before
 * is taken to be in a long one. */
static enum pause_outcome guess_outcome(struct sampled_thread *thread,
                                        const struct paused_thread *paused)
{
    const struct architecture *arch = paused->arch;
    const uint64_t *is = paused->registers.general, *was = thread->wait.registers.general;
    bool is_same = arch && is[arch->sp] == was[arch->sp] && is[arch->pc] == was[arch->pc];
    thread->wait.registers = paused->registers;
    return !paused->syscall.will_wait_on ? PAUSE_DELAYED_THREAD
           : is_same                     ? PAUSE_WITHIN_WAIT
                                         : PAUSE_OUTLASTED_WAIT;
}

static void begin_budget(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    thread->pause.budget_began = now;
    thread->pause.budget_spent = 0;
    thread->pause.budget_interval = schedule_interval(schedule_of(recorder));
}

static void keep_to_budget(struct recorder *recorder, struct sampled_thread *thread)
{
    /* What it spent before another thread widened the interval must not widen that again. */
    if (thread->pause.budget_interval != schedule_interval(schedule_of(recorder)))
        begin_budget(recorder, thread, thread->pause.asked);
    double elapsed = thread->pause.resumed - thread->pause.budget_began;
    /* The interval never narrows again, so a pause that had to read symbols must not set it. */
    const struct recent_times *pauses = &schedule_of(recorder)->pauses;
    double usual = pauses->added < 3 ? FIRST_INTERVAL : recent_times_quantile(pauses, 0.5);
    thread->pause.budget_spent += fmin(thread->pause.resumed - thread->pause.stopped, 4 * usual) /
                                  (recorder->options->remote ? remote_leeway : 1);
    if (elapsed < 1 && thread->pause.budget_spent < pause_budget)
        return;
    for (double share = thread->pause.budget_spent / elapsed;
         share > pause_aim && schedule_slow_down(schedule_of(recorder));)
        share /= 2;
    begin_budget(recorder, thread, thread->pause.resumed);
}

/* Another thread's exit() or exec() ends it at any time, and what is read after that is errors. */
static bool died_in_pause(pid_t tid)
{
    return tid > 0 && !proc_thread_is_in_tracing_stop(tid);
}

void sampler_on_pause(struct recorder *recorder, struct traced *process,
                      const struct target_event *event)
{
    struct sampled_thread *thread = find_thread(recorder, event->tid);
    struct paused_thread paused;
    bool wanted = thread && (thread->phase == STOPPING || thread->phase == STOPPED);
    bool taken = target_inspect(process->target, event->tid, &paused) && wanted &&
                 take_stack(recorder, thread, &paused) && !died_in_pause(event->tid);
    bool waits = taken && remember_wait(thread, &paused);
    double resumed = target_resume(process->target, event->tid);
    if (!wanted)
        return;

    thread->pause.stopped = fmin(thread->pause.stopped, event->stopped);
    thread->pause.resumed = resumed;
    thread->pause.checks = 0;
    histogram_add(&recorder->profile->pauses, resumed - thread->pause.stopped);
    if (is_attaching(recorder->options))
        keep_to_budget(recorder, thread);
    if (waits) {
        thread->phase = SETTLING;
        thread->look_at = resumed + settling_time;
    } else {
        account_for_pause(recorder, thread,
                          taken ? guess_outcome(thread, &paused) : PAUSE_DELAYED_THREAD);
    }
    if (taken) {
        recorder->costs.function_has_timed_waits |=
            paused.syscall.will_wait_on && (paused.syscall.traits & SYSCALL_HAS_TIMEOUT);
        scope_judge_stack(recorder, thread, resumed);
    } else {
        stacks_judge(&recorder->stacks, thread->stack, REJECTED);
    }
    if (!waits)
        release_stack(thread, resumed);
    struct thread_status status;
    bool should_move = recorder->can_preempt
                           ? thread->pause.was_in_our_way
                           : !waits || thread->call.open || recorder->thread_count == 1;
    if (should_move && proc_thread_status(event->tid, &status))
        recorder_avoid_cpu(recorder, status.cpu);
}

void sampler_let_go(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    if (thread->phase == STOPPING || thread->phase == STOPPED) {
        stacks_judge(&recorder->stacks, thread->stack, REJECTED);
    } else if (thread->phase == SETTLING) {
        account_for_pause(recorder, thread, PAUSE_OUTLASTED_WAIT);
    } else if (thread->phase == WAITING && thread->wait.confirmed) {
        thread->stack->last_seen = fmax(thread->stack->last_seen, fmin(now, thread->look_at));
        /* These are the ticks that a look would have come to only later. */
        schedule_grant(schedule_of(recorder), thread->lane, fmin(now, thread->look_at),
                       &thread->stack->owner);
    }
    release_stack(thread, now);
}
