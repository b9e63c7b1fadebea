#include "record/observer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "linux/process.h"
#include "profile/names.h"
#include "record/call_log.h"
#include "record/stop_costs.h"
#include "record/taker.h"

struct observer {
    const struct record_options *options;
    const struct toolkit *toolkit;
    struct profile *profile;
    struct console *console;
    struct punctuality *punctuality;
    struct recording_facts *facts;

    struct roster *roster;
    struct scoping *scope;
    struct taker *taker;
    struct sampler *sampler;
    struct call_log *calls;
    struct stop_costs costs;

    double run_began, sampling_began; /* the second is 0 until then */
    uint64_t return_address;          /* of the thread that is paused */
    char *reason_for_filter;          /* to which we move once the present event is dealt with */
    struct error refusal;
    bool told_of_unknown;
};

static enum scope_method method_of(const struct observer *observer)
{
    return observer->profile->scope.method;
}

static unsigned run_of(const struct observer *observer, const struct followed_process *process)
{
    unsigned run = observer->profile->run_count + 1;
    for (size_t i = 0; i < observer->options->pid_count; i++)
        if (observer->options->pids[i] == process->root)
            return run + i;
    return run;
}

static bool is_in_go(const struct followed_thread *thread)
{
    const struct code_file *executable = thread_layout(thread, AS_LAST_SEEN)->executable;
    return executable && executable->elf.is_from_go;
}

static bool take(void *context, const struct followed_thread *thread,
                 const struct engine_event *pause, struct stack *stack)
{
    struct observer *observer = context;
    stack->return_address = observer->return_address;
    return taker_take(observer->taker, thread, pause, method_of(observer) == SCOPE_FILTER, stack);
}

static void taken(void *context, const struct followed_thread *thread, struct stack *stack,
                  bool was_in_our_way)
{
    struct observer *observer = context;
    bool filters = method_of(observer) == SCOPE_FILTER;
    bool passes = taker_complete(observer->taker, thread, filters, stack);
    observer->facts->is_in_go |= is_in_go(thread);
    stack->sample.run = run_of(observer, thread->process);
    stack->sample.seconds = fmax(0, stack->taken - observer->run_began);
    call_log_mark(observer->calls, thread, stack);
    call_log_judge(observer->calls, thread, stack, engine_now(observer->toolkit->engine));
    if (filters)
        stacks_judge(observer_stacks(observer), stack, passes ? ACCEPTED : REJECTED);
    observer->costs.function_has_timed_waits |= stack->has_timeout;
    if (was_in_our_way || !stack->will_wait_on || stack->sample.call)
        punctuality_note_thread(observer->punctuality, thread->proc_id, was_in_our_way);
}

static void still_waiting(void *context, const struct followed_thread *thread, struct stack *stack,
                          double now)
{
    system_call_refresh(&stack->syscall);
    call_log_judge(((struct observer *)context)->calls, thread, NULL, now);
}

static void delayed(void *context, const struct followed_thread *thread, double seconds)
{
    call_log_delay(((struct observer *)context)->calls, thread, seconds);
}

static void start_sampler(struct observer *observer)
{
    const struct record_options *options = observer->options;
    /* One slow call fills the profile even at this interval, and the quick ones cost less. */
    double enough = options->samples ? options->slower_than / options->samples : 0;
    struct sampler_options sampling = {
        {options->seed, options->samples,
         options->interval ? options->interval : fmax(FIRST_INTERVAL, enough),
         options->interval != 0},
        method_of(observer) == SCOPE_BREAKPOINT ? NULL : options->thread,
        is_attaching(options),
        method_of(observer) == SCOPE_NONE};
    observer->sampler =
        sampler_create(observer->toolkit->engine, sampling,
                       (struct sampler_hooks){observer, take, taken, still_waiting, delayed},
                       &observer->profile->pauses);
    observer->calls = call_log_create(options, observer->profile, observer->sampler);
}

static void set_sampling(struct observer *observer, bool is_sampling, double now)
{
    call_log_set_sampling(observer->calls, is_sampling, now);
    const struct followed_thread *thread;
    for (size_t i = 0;
         method_of(observer) != SCOPE_BREAKPOINT && (thread = roster_at(observer->roster, i)); i++)
        sampler_set_in_scope(observer->sampler, thread, is_sampling, now);
}

static void move_to_filter(struct observer *observer)
{
    struct profile *profile = observer->profile;
    double now = engine_now(observer->toolkit->engine);
    scope_use_filter(observer->scope);
    set_sampling(observer, false, now);
    size_t dropped = observer_stacks(observer)->schedule.counts[ACCEPTED];
    observer_sum_up(observer);
    call_log_destroy(observer->calls);
    sampler_destroy(observer->sampler);
    profile->scope.method = SCOPE_FILTER;
    profile->scope.dropped_seconds = profile->scope.seconds;
    profile->scope.seconds = profile->scope.stop_seconds = 0;
    profile->scope.calls = profile->label_count = 0;
    histogram_deinit(&profile->scope.call_times);
    map_deinit(&profile->label_keys);
    observer->facts->counted_runs = observer->facts->lapses = 0;
    start_sampler(observer);
    const struct followed_thread *thread;
    for (size_t i = 0; (thread = roster_at(observer->roster, i)); i++)
        sampler_add_thread(observer->sampler, thread, now);
    set_sampling(observer, observer->sampling_began != 0, now);
    if (!observer->refusal.message)
        console_warn(
            observer->console,
            "%s, so the scope is now filter: stacks that contain it are kept, and there are no "
            "call counts or times. %zu sample%s so far %s dropped; --scope filter starts this "
            "way.",
            observer->reason_for_filter, dropped, plural(dropped), dropped == 1 ? "was" : "were");
    free(observer->reason_for_filter);
    observer->reason_for_filter = NULL;
}

/* Moves to the filter if the user leaves the choice to us, and else says what staying costs. */
static void calls_fail(struct observer *observer, const char *function, const char *reason,
                       const char *cost)
{
    const char *need = option_that_needs_calls(observer->options);
    if (need)
        console_warn(observer->console,
                     "%s %s: %s. The filter scope avoids that, but %s needs calls.", function,
                     reason, cost, need);
    else if (observer->options->scope == CHOOSE_BREAKPOINT)
        console_warn(observer->console, "%s %s: %s. --scope filter avoids that.", function, reason,
                     cost);
    else if (!observer->reason_for_filter)
        observer->reason_for_filter = xasprintf("%s %s", function, reason);
}

static bool wants_call_of(struct observer *observer, const struct followed_thread *thread)
{
    const char *pattern = observer->options->thread;
    struct thread_status status;
    bool is_wanted = !pattern || (engine_thread_status(observer->toolkit->engine, thread->ref,
                                                       thread->tid, &status) &&
                                  thread_matches(pattern, thread->tid, status.name));
    observer->facts->thread_was_matched |= is_wanted;
    return is_wanted;
}

static void on_call(void *context, const struct call_event *event)
{
    struct observer *observer = context;
    const struct record_options *options = observer->options;
    double seconds = fmax(0, event->resumed - event->stopped);
    bool ends =
        event->kind == CALL_LEFT || event->kind == CALL_CUT_SHORT || event->kind == CALL_LOST;
    if (!ends)
        sampler_on_hold(observer->sampler, event->thread, seconds);
    if (event->kind != CALL_ENTERED || wants_call_of(observer, event->thread))
        call_log_on_event(observer->calls, event);
    if (method_of(observer) != SCOPE_BREAKPOINT)
        return;
    observer->profile->scope.stop_seconds += seconds;
    if (event->kind == CALL_ENTERED)
        punctuality_note_thread(observer->punctuality, event->thread->proc_id, false);
    observer->facts->was_inlined |= event->kind == CALL_INLINED;
    if (event->kind == CALL_INLINED)
        calls_fail(observer, options->functions[event->sought], "is inlined",
                   "only its real calls are sampled");
    else if (event->kind == CALL_UNFOLLOWABLE)
        calls_fail(observer, options->functions[event->sought],
                   "has an entry or a caller that no breakpoint can go into",
                   "such calls are not sampled");
    else if (stop_costs_add(&observer->costs, event) && !options->repeats)
        calls_fail(observer, observer->profile->scope.function,
                   "is called too often to stop at every call",
                   "the stops slow the program, and shorten any wait for a timer or a peer");
}

static void on_bad_expression(void *context, const char *problem)
{
    struct observer *observer = context;
    if (!observer->facts->had_bad_expression)
        console_warn(
            observer->console,
            "%s%s Use the function's own arguments, or $arg1 to $arg6, and call nothing. To "
            "choose by a string, use --label, and then `report --only label:TEXT`.",
            problem, ends_with(problem, ".") ? "" : ".");
    observer->facts->had_bad_expression = true;
}

/* Among children, most programs are shells and tools that were never meant to have it. */
static void on_unknown(void *context)
{
    struct observer *observer = context;
    const struct record_options *options = observer->options;
    struct finder *finder = observer->toolkit->finder;
    for (size_t i = 0;
         !options->children && !observer->told_of_unknown && i < options->capture.function_count;
         i++) {
        AUTO_FREE char *advice =
            finder_has_found(finder, i) ? NULL : finder_advise(finder, i, false).text;
        if (advice)
            console_tell(observer->console, "warning: no %s %s so far. %s",
                         kind_of_place(options, i), options->functions[i], advice);
    }
    observer->told_of_unknown = true;
}

static void on_repeat(void *context, enum repeat_news news)
{
    struct observer *observer = context;
    const char *function = observer->profile->scope.function;
    switch (news) {
    case REPEAT_BEGUN:
        console_warn(observer->console,
                     "--loop-call repeats whatever %s does outside the process: output, requests, "
                     "reads from pipes, and writes to files and shared memory.",
                     function);
        break;
    case REPEAT_REFUSED:
        fail(
            &observer->refusal,
            "--loop-call cannot repeat %s: the program has several threads, and a clone would have "
            "only one. Use --loop to repeat the whole run.",
            function);
        console_tell(observer->console,
                     "the call cannot be repeated, so the program goes on unsampled.");
        break;
    case REPEAT_BROKEN_OFF:
        console_warn(observer->console,
                     "the program could not be cloned, so the call is not repeated further. A "
                     "seccomp filter of its own rules that out; --loop repeats the whole run.");
        break;
    }
}

struct observer *observer_create(const struct record_options *options,
                                 const struct toolkit *toolkit, struct profile *profile,
                                 struct console *console, struct punctuality *punctuality,
                                 struct recording_facts *facts)
{
    struct observer *observer = xcalloc(1, sizeof *observer);
    *observer = (struct observer){options, toolkit, profile, console, punctuality, facts};
    if (method_of(observer) == SCOPE_BREAKPOINT && !toolkit->engine->can.sets_sites)
        profile->scope.method = SCOPE_FILTER;
    observer->roster = roster_create(toolkit->engine, toolkit->files,
                                     options->remote ? options->command[0] : NULL);
    observer->scope = scope_create(
        (struct scope_parts){toolkit->engine, toolkit->finder, toolkit->reader},
        (struct scope_options){&options->capture, options->condition, options->label,
                               method_of(observer) == SCOPE_BREAKPOINT, options->repeats},
        (struct scope_listener){observer, on_call, on_bad_expression, on_unknown, on_repeat});
    observer->taker = taker_create(options, toolkit, observer->scope);
    start_sampler(observer);
    return observer;
}

void observer_destroy(struct observer *observer)
{
    if (!observer)
        return;
    call_log_destroy(observer->calls);
    sampler_destroy(observer->sampler);
    taker_destroy(observer->taker);
    scope_destroy(observer->scope);
    roster_destroy(observer->roster);
    stop_costs_deinit(&observer->costs);
    error_deinit(&observer->refusal);
    free(observer->reason_for_filter);
    free(observer);
}

static void check_program(struct observer *observer, const struct engine_event *event)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", event->pid);
    bool is_privileged = file_grants_privilege(link);
    bool is_foreign = file_architecture(link, &(bool){false}) != event->arch;
    AUTO_FREE char *path = is_privileged || is_foreign ? realpath(link, NULL) : NULL;
    if (path && is_privileged)
        console_warn(observer->console,
                     "%s is setuid or setgid, and a program under a debugger may not get that "
                     "privilege. Start it yourself, and use `sudo midstride attach`.",
                     path);
    if (path && is_foreign) {
        console_warn(observer->console,
                     "%s is not for x86-64 or i386, and is not sampled. Start it yourself, and use "
                     "`midstride attach`.",
                     path);
        engine_release_process(observer->toolkit->engine, event->process);
    }
}

/* Go's own functions have their package in their names. Those from C run on stacks that stay. */
static bool seeks_go_code(const struct capture_options *options)
{
    for (const struct function_spec *it = options->functions;
         it < options->functions + options->function_count; it++)
        if (strchr(it->name, '.') || (it->file && ends_with(it->file, ".go")))
            return true;
    return false;
}

static void avoid_calls_in_go(struct observer *observer)
{
    const struct record_options *options = observer->options;
    const char *need = option_that_needs_calls(options);
    static const char reason[] = "is in Go, whose calls move between stacks and threads";
    if (need || options->scope == CHOOSE_BREAKPOINT)
        fail(&observer->refusal, "%s %s, so they cannot be followed. Leave out %s.",
             observer->profile->scope.function, reason, need ? need : "--scope breakpoint");
    observer->reason_for_filter = xasprintf("%s %s", observer->profile->scope.function, reason);
    move_to_filter(observer);
}

static double on_start(struct observer *observer, const struct engine_event *event)
{
    const struct followed_thread *thread = roster_add(observer->roster, event);
    double resumed = event->time;
    sampler_add_thread(observer->sampler, thread, event->time);
    if (event->kind == ENGINE_PROCESS_STARTED) {
        observer->facts->knows_registers = event->arch != NULL;
        if (event->origin == BY_EXEC)
            check_program(observer, event);
        if (method_of(observer) == SCOPE_BREAKPOINT && seeks_go_code(&observer->options->capture) &&
            is_in_go(thread))
            avoid_calls_in_go(observer);
        resumed = scope_on_process_start(observer->scope, thread, event);
        if (event->is_held && event->origin != BY_CLONE && event->pid != event->root)
            observer->facts->children_held_seconds += resumed - event->time;
    }
    if (observer->sampling_began && method_of(observer) != SCOPE_BREAKPOINT)
        sampler_set_in_scope(observer->sampler, thread, true, resumed);
    return resumed;
}

static void on_thread_end(struct observer *observer, struct followed_thread *thread,
                          const struct engine_event *event)
{
    scope_on_thread_end(observer->scope, thread, event);
    sampler_remove_thread(observer->sampler, thread, event->time);
    stop_costs_remove_thread(&observer->costs, thread->ref);
    roster_remove(observer->roster, thread);
}

static void on_lapse(struct observer *observer, double began)
{
    double now = engine_now(observer->toolkit->engine);
    const struct followed_thread *thread;
    for (size_t i = 0; (thread = roster_at(observer->roster, i)); i++)
        sampler_on_hold(observer->sampler, thread, 0);
    call_log_disturb(observer->calls, NULL);
    if (scope_on_lapse(observer->scope, observer->roster, began) && observer->run_began) {
        observer->facts->lapses++;
        observer->facts->lapsed_seconds += now - began;
    }
}

static void on_thread_event(struct observer *observer, struct followed_thread *thread,
                            const struct engine_event *event)
{
    call_log_delay(observer->calls, thread, event->delays);
    if (method_of(observer) == SCOPE_BREAKPOINT)
        observer->profile->scope.stop_seconds += event->delays;
    switch (event->kind) {
    case ENGINE_PAUSE_MISSED:
        sampler_on_hold(observer->sampler, thread, 0);
        break;
    case ENGINE_THREAD_ENDED:
        on_thread_end(observer, thread, event);
        break;
    case ENGINE_SUSPENDED:
    case ENGINE_CONTINUED:
        sampler_set_suspended(observer->sampler, thread, event->kind == ENGINE_SUSPENDED,
                              event->time);
        call_log_set_suspended(observer->calls, thread, event->kind == ENGINE_SUSPENDED,
                               event->time);
        break;
    case ENGINE_PAUSED:
        if (scope_on_pause(observer->scope, thread, event, &observer->return_address))
            sampler_on_pause(observer->sampler, thread, event);
        break;
    case ENGINE_HIT:
        scope_on_hit(observer->scope, thread, event);
        break;
    case ENGINE_LIBRARIES_CHANGED:
        scope_on_libraries(observer->scope, thread, event);
        break;
    case ENGINE_INTERRUPTED:
        call_log_disturb(observer->calls, thread->process);
        break;
    default:
        break;
    }
}

double observer_handle(struct observer *observer, const struct engine_event *event)
{
    struct followed_thread *thread = roster_find(observer->roster, event->thread);
    double time = event->time;
    if (event->kind == ENGINE_PROCESS_STARTED || event->kind == ENGINE_THREAD_STARTED)
        time = on_start(observer, event);
    else if (event->kind == ENGINE_LAPSED)
        on_lapse(observer, event->time);
    else if (thread)
        on_thread_event(observer, thread, event);
    if (observer->reason_for_filter)
        move_to_filter(observer);
    return time;
}

double observer_look(struct observer *observer, bool is_to_end)
{
    scope_go_on(observer->scope, is_to_end);
    sampler_look(observer->sampler);
    return sampler_next_look(observer->sampler);
}

void observer_begin_run(struct observer *observer, double began)
{
    observer->run_began = began;
    stop_costs_reset(&observer->costs);
}

void observer_start_sampling(struct observer *observer, double start)
{
    if (observer->sampling_began)
        return;
    observer->sampling_began = start;
    set_sampling(observer, true, start);
}

void observer_review(struct observer *observer)
{
    sampler_review_waits(observer->sampler, observer->sampling_began, false);
}

void observer_end_run(struct observer *observer, double now)
{
    struct recording_facts *facts = observer->facts;
    set_sampling(observer, false, now);
    for (struct followed_thread *thread; (thread = roster_at(observer->roster, 0));)
        on_thread_end(
            observer, thread,
            &(struct engine_event){ENGINE_THREAD_ENDED, .time = now, .ending = ENDED_UNSEEN});
    sampler_review_waits(observer->sampler, observer->sampling_began, true);
    observer->run_began = observer->sampling_began = 0;
    facts->all_runs_seconds = method_of(observer) == SCOPE_BREAKPOINT
                                  ? observer->profile->scope.seconds
                                  : schedule_clock(&observer_stacks(observer)->schedule);
    if (!facts->counted_runs++)
        facts->first_run_seconds = facts->all_runs_seconds;
}

struct stacks *observer_stacks(struct observer *observer)
{
    return sampler_stacks(observer->sampler);
}

void observer_sum_up(struct observer *observer)
{
    struct recording_facts *facts = observer->facts;
    const struct schedule *schedule = &observer_stacks(observer)->schedule;
    struct sampler_facts sampling = sampler_facts(observer->sampler);
    struct call_facts calls = call_log_facts(observer->calls);
    /* After a move to the filter, it still matters that there were calls. */
    facts->calls_seen = calls.seen ? calls.seen : facts->calls_seen;
    facts->calls_passed_over = calls.passed_over;
    facts->lost_calls = calls.lost;
    facts->pause_delays = sampling.pause_delays;
    facts->outlasted_seconds = sampling.outlasted_seconds;
    facts->thread_was_matched |=
        method_of(observer) != SCOPE_BREAKPOINT && sampling.thread_was_matched;
    facts->unjudged = taker_unjudged(observer->taker);
    facts->clock = schedule_clock(schedule);
    facts->interval = schedule_interval(schedule);
    facts->missed_seconds = schedule->missed_seconds;
}

const char *observer_refusal(const struct observer *observer)
{
    return observer->refusal.message;
}

pid_t *observer_processes(const struct observer *observer, size_t *count)
{
    pid_t *pids = NULL;
    const struct followed_thread *thread;
    *count = 0;
    for (size_t i = 0; (thread = roster_at(observer->roster, i)); i++)
        if (thread->tid == thread->process->pid)
            *APPEND(pids, *count) = thread->tid;
    return pids;
}
