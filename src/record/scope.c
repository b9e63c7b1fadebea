#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "linux/proc.h"
#include "record/recorder.h"

enum { STOPS_TO_JUDGE = 64, LONGEST_LABEL = 200 };
static const double stop_seconds_to_judge = 0.08;
/* The first stop in a function reads its symbols, which says nothing about the later ones. */
static const double longest_usual_stop = 5e-3;
/* A wait with a timeout absorbs the delay, which then shrinks that wait's share. */
static const double tolerable_stops = 0.2, tolerable_with_timed_waits = 0.1;

struct sampled_thread *find_thread(struct recorder *recorder, pid_t tid)
{
    for (size_t i = 0; i < recorder->thread_count; i++)
        if (recorder->threads[i].tid == tid)
            return &recorder->threads[i];
    return NULL;
}

bool scope_wants_thread(struct recorder *recorder, pid_t tid, const char *name)
{
    const char *pattern = recorder->options->thread;
    bool wanted = !pattern || thread_matches(pattern, abs(tid), name);
    recorder->thread_was_matched |= wanted;
    return wanted;
}

static bool uses_breakpoints(const struct recorder *recorder)
{
    return recorder->profile->scope.method == SCOPE_BREAKPOINT;
}

static void update_clock(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    bool in_scope = recorder->sampling && (thread->call.open || !uses_breakpoints(recorder));
    if (in_scope && thread->lane == NO_LANE) {
        thread->lane = schedule_enter(&recorder->stacks.schedule, now);
    } else if (!in_scope && thread->lane != NO_LANE) {
        sampler_let_go(recorder, thread, now);
        schedule_leave(&recorder->stacks.schedule, thread->lane, now);
        thread->lane = NO_LANE;
    }
}

static double call_seconds(const struct sampled_thread *thread, double now)
{
    return fmax(0, now - thread->call.began - thread->call.delays);
}

/* Returns the weight of the call's stacks. */
static unsigned judge_call(struct recorder *recorder, const struct sampled_thread *thread,
                           enum verdict verdict, double seconds)
{
    struct stacks *stacks = &recorder->stacks;
    unsigned weight = 0;
    for (size_t i = stacks->count; i-- > 0 && stacks->items[i]->taken >= thread->call.began;) {
        struct stack *stack = stacks->items[i];
        if (stack->sample.call == thread->call.number) {
            stack->sample.call_seconds = seconds;
            stacks_judge(stacks, stack, verdict);
            weight += stack->owner.verdict == ACCEPTED ? stack->owner.weight : 0;
        }
    }
    return weight;
}

void scope_judge_stack(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    struct stack *stack = thread->stack;
    enum scope_method method = recorder->profile->scope.method;
    if (method == SCOPE_FILTER && stack->capture.copy) {
        judge_submit(recorder->judge, stack);
    } else if (method == SCOPE_FILTER) {
        stacks_judge(&recorder->stacks, stack, stack->match.frames ? ACCEPTED : REJECTED);
    } else if (method == SCOPE_NONE && thread->phase == SETTLING) {
        long_waits_add(&recorder->long_waits, stack);
    } else if (method == SCOPE_NONE || thread->call.known_slow) {
        stacks_judge(&recorder->stacks, stack, ACCEPTED);
    } else if (call_seconds(thread, now) > recorder->options->slower_than) {
        thread->call.known_slow = true;
        judge_call(recorder, thread, ACCEPTED, UNKNOWN_SECONDS);
    }
}

static void open_call(struct recorder *recorder, struct sampled_thread *thread, double now,
                      bool at_entry)
{
    thread->call.open = true;
    thread->call.from_its_entry = at_entry;
    thread->call.known_slow = !recorder->options->slower_than;
    thread->call.number = recorder->sampling ? ++recorder->calls_seen : 0;
    thread->call.began = now;
    thread->call.delays = 0;
    update_clock(recorder, thread, now);
}

static void count_labelled_call(struct profile *profile, const char *name, double seconds)
{
    if (profile->label_count == MOST_LABELS && !profile_find_label(profile, name))
        return;
    struct label *label = profile_label(profile, name);
    label->calls++;
    label->seconds += seconds;
}

enum call_end { END_SEEN, END_MISSED, END_NOT_REACHED };

static void close_call(struct recorder *recorder, struct sampled_thread *thread, double now,
                       enum call_end end)
{
    thread->call.open = false;
    update_clock(recorder, thread, now);
    if (!thread->call.number)
        return;
    struct scope *scope = &recorder->profile->scope;
    double seconds = call_seconds(thread, now);
    bool whole = end == END_SEEN && thread->call.from_its_entry;
    bool counts = (thread->call.known_slow ||
                   (end != END_MISSED && seconds >= recorder->options->slower_than)) &&
                  !(recorder->options->calls && scope->calls >= recorder->options->calls);
    unsigned weight = judge_call(recorder, thread, counts ? ACCEPTED : REJECTED,
                                 whole ? seconds : UNKNOWN_SECONDS);
    if (!counts)
        return;
    scope->calls++;
    if (end == END_MISSED)
        seconds = weight * schedule_interval(&recorder->stacks.schedule);
    scope->seconds += seconds;
    if (thread->call.label)
        count_labelled_call(recorder->profile, thread->call.label, seconds);
    recorder->lost_calls += end == END_MISSED;
    if (whole)
        histogram_add(&scope->call_times, seconds);
}

void scope_set_sampling(struct recorder *recorder, bool sampling, double now)
{
    if (recorder->sampling == sampling)
        return;
    recorder->sampling = sampling;
    for (size_t i = 0; i < recorder->thread_count; i++) {
        struct sampled_thread *thread = &recorder->threads[i];
        thread->began = now;
        if (thread->call.open && sampling)
            open_call(recorder, thread, now, false);
        else if (thread->call.open)
            close_call(recorder, thread, now, END_NOT_REACHED);
        else
            update_clock(recorder, thread, now);
    }
}

size_t scope_use_filter(struct recorder *recorder)
{
    bool was_sampling = recorder->sampling;
    struct scope *scope = &recorder->profile->scope;
    for (size_t i = 0; i < recorder->process_count; i++)
        target_stop_tracking_calls(recorder->processes[i]->target);
    scope_set_sampling(recorder, false, monotonic_now());
    for (size_t i = 0; i < recorder->thread_count; i++)
        recorder->threads[i].call.open = false;
    size_t dropped = recorder->stacks.schedule.counts[ACCEPTED];
    scope->method = SCOPE_FILTER;
    scope->dropped_seconds = scope->seconds;
    scope->calls = recorder->lost_calls = recorder->run_seconds_count = 0;
    scope->seconds = recorder->pause_delays = scope->stop_seconds = recorder->outlasted_seconds = 0;
    histogram_deinit(&scope->call_times);
    recorder->profile->label_count = 0;
    map_deinit(&recorder->profile->label_keys);
    stacks_deinit(&recorder->stacks);
    recorder_start_schedule(recorder);
    scope_set_sampling(recorder, was_sampling, monotonic_now());
    return dropped;
}

static void move_to_filter(struct recorder *recorder, const char *function, const char *reason)
{
    size_t dropped = scope_use_filter(recorder);
    recorder_warn_now(
        recorder,
        "%s %s, so the scope is now filter: stacks that contain it are kept, and there "
        "are no call counts or times. %zu sample%s so far %s dropped; --scope filter "
        "starts this way.",
        function, reason, dropped, plural(dropped), dropped == 1 ? "was" : "were");
}

/* Moves to the filter if the user leaves the choice to us, and else says what staying costs. */
static void breakpoints_fail(struct recorder *recorder, const char *function, const char *reason,
                             const char *cost)
{
    const struct record_options *options = recorder->options;
    const char *need = option_that_needs_calls(options);
    if (need)
        recorder_warn_now(recorder, "%s %s: %s. The filter scope avoids that, but %s needs calls.",
                          function, reason, cost, need);
    else if (options->scope == CHOOSE_BREAKPOINT)
        recorder_warn_now(recorder, "%s %s: %s. --scope filter avoids that.", function, reason,
                          cost);
    else
        move_to_filter(recorder, function, reason);
}

static void count_stop(struct recorder *recorder, struct sampled_thread *thread,
                       const struct target_event *event)
{
    struct stop_costs *costs = &recorder->costs;
    double seconds = fmin(event->resumed - event->stopped, longest_usual_stop);
    costs->stopped += seconds;
    costs->elapsed += event->resumed - fmax(thread->last_stop, thread->began);
    thread->last_stop = event->resumed;
    recorder->profile->scope.stop_seconds += event->resumed - event->stopped;
    if (++costs->stops < STOPS_TO_JUDGE || costs->stopped < stop_seconds_to_judge)
        return;
    bool too_costly = costs->stopped > costs->elapsed * (costs->function_has_timed_waits
                                                             ? tolerable_with_timed_waits
                                                             : tolerable_stops);
    *costs = (struct stop_costs){.function_has_timed_waits = costs->function_has_timed_waits};
    if (too_costly && !recorder->options->repeats)
        breakpoints_fail(recorder, recorder->profile->scope.function,
                         "is called too often to stop at every call",
                         "the stops slow the program, and shorten any wait for a timer or a peer");
}

static char *label_for(const struct recorder *recorder, const struct target_event *entry)
{
    struct text label = {0};
    if (recorder->matcher.count > 1)
        text_printf(&label, "%s%s", recorder->options->functions[entry->function],
                    entry->text ? " " : "");
    const char *value = entry->text ? value_without_address(entry->text) : "";
    int length = (int)strlen(value),
        quoted = length > 2 && *value == '"' && value[length - 1] == '"';
    text_printf(&label, "%.*s", MIN(length - 2 * quoted, LONGEST_LABEL), value + quoted);
    if (label.length)
        return text_release(&label);
    text_deinit(&label);
    return NULL;
}

static void on_entered(struct recorder *recorder, struct sampled_thread *thread,
                       const struct target_event *event)
{
    struct thread_status status;
    if (!target_thread_status(thread->process->target, thread->tid, &status) ||
        !scope_wants_thread(recorder, thread->tid, status.name))
        return;
    free(thread->call.label);
    thread->call.label = label_for(recorder, event);
    thread->cpu_seconds = status.cpu_seconds;
    open_call(recorder, thread, event->resumed, true);
    if (!recorder->can_preempt)
        recorder_avoid_cpu(recorder, status.cpu);
}

/* It was counted when we let go of the process. */
static void carry_on_call(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    recorder->profile->scope.calls -= recorder->profile->scope.calls > 0;
    open_call(recorder, thread, now, false);
}

static void on_held(struct recorder *recorder, struct sampled_thread *thread,
                    const struct target_event *event)
{
    /* A pause that is under way covers this stop, too. */
    if (thread->lane == NO_LANE || thread->phase == STOPPING || thread->phase == STOPPED)
        return;
    schedule_delay(&recorder->stacks.schedule, thread->lane, event->resumed - event->stopped);
    thread->call.delays += event->resumed - event->stopped;
}

static void add_thread(struct recorder *recorder, struct traced *process, pid_t tid, double now)
{
    struct sampled_thread *thread = APPEND(recorder->threads, recorder->thread_count);
    *thread =
        (struct sampled_thread){.process = process, .tid = tid, .began = now, .lane = NO_LANE};
    update_clock(recorder, thread, now);
}

static void remove_thread(struct recorder *recorder, struct sampled_thread *thread, double now)
{
    if (thread->call.open)
        close_call(recorder, thread, now, END_NOT_REACHED);
    if (thread->lane != NO_LANE) {
        sampler_let_go(recorder, thread, now);
        schedule_leave(&recorder->stacks.schedule, thread->lane, now);
    }
    const struct stacks *stacks = &recorder->stacks;
    for (size_t i = stacks->count; i-- > 0 && stacks->items[i]->taken >= recorder->run_began;)
        if (stacks->items[i]->sample.tid == abs(thread->tid))
            stacks->items[i]->sample.cpu_seconds = thread->cpu_seconds;
    free(thread->call.label);
    *thread = recorder->threads[--recorder->thread_count];
}

static void handle_call_event(struct recorder *recorder, struct sampled_thread *thread,
                              const struct target_event *event)
{
    if (event->kind == TARGET_ENTERED)
        on_entered(recorder, thread, event);
    else if (event->kind == TARGET_STILL_IN_CALL)
        carry_on_call(recorder, thread, event->resumed);
    else if (event->kind == TARGET_PASSED_OVER)
        recorder->calls_passed_over++;
    else if (event->kind == TARGET_LEFT && thread->call.open)
        close_call(recorder, thread, fmax(event->stopped, thread->call.began), END_SEEN);
    else if (event->kind == TARGET_LOST_CALL && thread->call.open)
        close_call(recorder, thread, event->stopped, END_MISSED);

    if (event->kind == TARGET_INLINED)
        breakpoints_fail(recorder, recorder->options->functions[event->function], "is inlined",
                         "only its real calls are sampled");
    else if (event->kind == TARGET_NO_CALLER)
        breakpoints_fail(recorder, recorder->options->functions[event->function],
                         "has a caller that GDB cannot find", "such calls are not sampled");
    else
        count_stop(recorder, thread, event);
}

void scope_handle_event(struct recorder *recorder, struct traced *process,
                        const struct target_event *event)
{
    struct sampled_thread *thread = find_thread(recorder, event->tid);
    if (event->kind == TARGET_STARTED && uses_breakpoints(recorder) &&
        !target_architecture(process->target))
        move_to_filter(recorder, recorder->profile->scope.function,
                       "is in a program for a processor whose calls we cannot follow");
    else if (event->kind == TARGET_THREAD_STARTED)
        add_thread(recorder, process, event->tid, event->resumed);
    if (!thread || event->kind == TARGET_STARTED || event->kind == TARGET_THREAD_STARTED)
        return;
    if (event->kind == TARGET_HELD || event->kind == TARGET_DELAYED)
        on_held(recorder, thread, event);
    if (event->kind == TARGET_THREAD_ENDED)
        remove_thread(recorder, thread, event->stopped);
    else if (uses_breakpoints(recorder) && event->kind != TARGET_DELAYED)
        handle_call_event(recorder, thread, event);
}
