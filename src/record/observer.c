#include "record/observer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "linux/process.h"
#include "profile/names.h"
#include "record/blockers.h"
#include "record/fallback.h"
#include "record/method.h"
#include "record/obstacles.h"
#include "record/scope_news.h"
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
    struct blockers *blockers;
    struct time_split time_split;
    struct stop_limits limits;
    struct fallback fallback;

    double run_began, sampling_began; /* the second is 0 until then */
    uint64_t return_address;          /* of the thread that is paused */
    bool was_held;                    /* the same, until it was resumed */
    struct error refusal;
    bool told_of_unknown;
};

static enum scope_method method_of(const struct observer *observer)
{
    return observer->profile->scope.method;
}

static enum following following_of(const struct observer *observer)
{
    return observer->profile->scope.following;
}

static bool filters(const struct observer *observer)
{
    return method_of(observer) == SCOPE_FILTER && !observer->options->capture.is_region;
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
    stack->sample.ready =
        observer->toolkit->engine->can.repairs_all ? pause->queueing.ready_share : -1;
    if (!taker_take(observer->taker, thread, pause, filters(observer), stack))
        return false;
    blockers_on_take(observer->blockers, thread, pause, stack);
    return true;
}

static struct resumption resume(void *context, const struct followed_thread *thread)
{
    struct observer *observer = context;
    struct resumption resumption = scope_resume(observer->scope, thread);
    observer->was_held = resumption.outcome != NOT_HELD;
    return resumption;
}

/* Most calls that --slower-than has yet to judge are quick, and their waits of no interest. */
static void follow_wait(struct observer *observer, const struct followed_thread *thread,
                        struct stack *stack)
{
    double threshold = observer->options->slower_than;
    if (stack->awaited.what &&
        (!threshold || stack->owner.verdict == ACCEPTED ||
         call_log_age(observer->calls, thread, engine_now(observer->toolkit->engine)) >
             threshold / 8))
        blockers_on_tick(observer->blockers, thread, stack);
}

static void taken(void *context, const struct followed_thread *thread, struct stack *stack,
                  bool was_in_our_way)
{
    struct observer *observer = context;
    bool passes = taker_complete(observer->taker, thread, filters(observer), stack);
    observer->facts->is_in_go |= is_in_go(thread);
    stack->sample.run = run_of(observer, thread->process);
    stack->sample.seconds = fmax(0, stack->taken - observer->run_began);
    if (!(passes && call_log_mark(observer->calls, thread, stack)) && filters(observer)) {
        stacks_judge(observer_stacks(observer), stack,
                     passes && !observer->options->slower_than ? ACCEPTED : REJECTED);
        if (passes && observer->options->slower_than && stack->match.is_inlined)
            fallback_on_failed_call(
                &observer->fallback,
                &(struct call_event){CALL_INLINED, .sought = stack->match.function});
    }
    call_log_look(observer->calls, thread, engine_now(observer->toolkit->engine), true);
    time_split_note(&observer->time_split, thread, stack, following_of(observer) != FOLLOWS_NONE);
    blockers_on_taken(observer->blockers, thread, stack);
    follow_wait(observer, thread, stack);
    if (was_in_our_way || !stack->will_wait_on || stack->call)
        punctuality_note_thread(observer->punctuality, thread->proc_id, was_in_our_way);
}

static void still_waiting(void *context, const struct followed_thread *thread, struct stack *stack,
                          double now)
{
    if (stack->owner.verdict != REJECTED)
        system_call_refresh(&stack->syscall);
    call_log_look(((struct observer *)context)->calls, thread, now, false);
    follow_wait(context, thread, stack);
}

static void delayed(void *context, const struct followed_thread *thread, double seconds)
{
    call_log_delay(((struct observer *)context)->calls, thread, seconds, (struct queueing){0});
}

static void start_sampler(struct observer *observer)
{
    const struct record_options *options = observer->options;
    /* One slow call fills the profile even at this interval, and the quick ones cost less. */
    double enough = options->samples ? options->slower_than / options->samples : 0;
    double first = options->interval ? options->interval
                   : options->unit   ? options->unit
                                     : fmax(FIRST_INTERVAL, enough);
    struct sampler_options sampling = {
        {options->seed, options->samples, first, options->interval != 0, options->unit},
        NULL,
        observer->limits.share,
        !options->capture.function_count};
    observer->sampler = sampler_create(
        observer->toolkit->engine, sampling,
        (struct sampler_hooks){observer, take, resume, taken, still_waiting, delayed},
        &observer->profile->pauses);
    observer->calls = call_log_create(options, observer->profile, observer->sampler);
}

/* Under the breakpoint method, the log of calls does this for each call. */
static void run_all_clocks(struct observer *observer, bool run, double now)
{
    const struct followed_thread *thread;
    for (size_t i = 0;
         method_of(observer) != SCOPE_BREAKPOINT && (thread = roster_at(observer->roster, i)); i++)
        sampler_set_in_scope(observer->sampler, thread, run, now);
}

static void set_sampling(struct observer *observer, bool is_sampling, double now)
{
    call_log_set_sampling(observer->calls, is_sampling, now);
    run_all_clocks(observer, is_sampling, now);
}

static void adopt(struct observer *observer, enum following following)
{
    observer->fallback.next = following;
    method_adopt(&observer->profile->scope, following, &observer_stacks(observer)->schedule);
    sampler_set_thread_pattern(observer->sampler, method_of(observer) == SCOPE_BREAKPOINT
                                                      ? NULL
                                                      : observer->options->thread);
}

/* The samples so far stay, since each stands for its own time in scope. */
static void move_on(struct observer *observer)
{
    struct scope *scope = &observer->profile->scope;
    enum following was = scope->following, next = observer->fallback.next;
    if (next == was)
        return;
    scope_set_following(observer->scope, next);
    double now = engine_now(observer->toolkit->engine);
    run_all_clocks(observer, false, now);
    if (was == FOLLOWS_SAMPLED && !scope->slower_than)
        scope->seconds = schedule_accepted_seconds(&observer_stacks(observer)->schedule);
    adopt(observer, next);
    if (was == FOLLOWS_ALL)
        call_log_end_all(observer->calls, now);
    run_all_clocks(observer, observer->sampling_began != 0, now);
    observer->facts->counted_runs = 0;
    observer->facts->lapses *= next != FOLLOWS_NONE;
}

static void on_overdraft(void *context)
{
    struct observer *observer = context;
    fallback_on_overdraft(&observer->fallback, observer->limits.rations_calls);
}

static void on_crowding(void *context)
{
    struct observer *observer = context;
    call_log_note_missed_calls(observer->calls);
    console_warn(observer->console,
                 "slow calls may be missing, or known only to be longer. Some calls were not "
                 "followed to their ends, because a breakpoint there kept stopping other threads.");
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
    double seconds = fmax(0, event->resumed - event->stopped);
    bool begins = event->kind == CALL_ENTERED || event->kind == CALL_SUPPOSED;
    bool ends = event->kind == CALL_LEFT || event->kind == CALL_CUT_SHORT ||
                event->kind == CALL_LOST || event->kind == CALL_DENIED;
    bool is_sampled = following_of(observer) == FOLLOWS_SAMPLED;
    if (is_sampled ? seconds > 0
                   : !ends && event->kind != CALL_FOUND && event->kind != CALL_LABELLED)
        sampler_on_hold(observer->sampler, event->thread, seconds);
    if (is_sampled || observer->limits.charges_calls)
        sampler_charge(observer->sampler, event->thread,
                       is_sampled && ends ? FOR_SAMPLE : FOR_OTHER, event->cost);
    if (is_sampled || !begins || wants_call_of(observer, event->thread))
        call_log_on_event(observer->calls, event);
    if (is_sampled && !observer->facts->label_has_moved &&
        call_log_facts(observer->calls)->label_has_moved) {
        observer->facts->label_has_moved = true;
        fallback_on_moving_label(&observer->fallback);
    }
    if (method_of(observer) != SCOPE_BREAKPOINT)
        return;
    observer->profile->scope.stop_seconds += seconds;
    if (event->kind == CALL_ENTERED)
        punctuality_note_thread(observer->punctuality, event->thread->proc_id, false);
    observer->facts->was_inlined |= event->kind == CALL_INLINED;
    if (event->kind == CALL_INLINED || event->kind == CALL_UNFOLLOWABLE)
        fallback_on_failed_call(&observer->fallback, event);
}

static void on_bad_expression(void *context, const char *problem)
{
    struct observer *observer = context;
    if (!observer->facts->had_bad_expression)
        scope_news_of_expression(observer->console, problem);
    observer->facts->had_bad_expression = true;
}

static void on_unknown(void *context)
{
    struct observer *observer = context;
    if (!observer->told_of_unknown)
        scope_news_of_unknown(observer->console, observer->options, observer->toolkit->finder);
    observer->told_of_unknown = true;
}

static void on_repeat(void *context, enum repeat_news news)
{
    struct observer *observer = context;
    scope_news_of_repeat(observer->console, observer->profile->scope.function, news,
                         &observer->refusal);
}

struct observer *observer_create(const struct record_options *options,
                                 const struct toolkit *toolkit, struct profile *profile,
                                 struct console *console, struct punctuality *punctuality,
                                 struct recording_facts *facts)
{
    struct observer *observer = xcalloc(1, sizeof *observer);
    *observer = (struct observer){options, toolkit, profile, console, punctuality, facts};
    observer->limits = stop_limits_for(options, &toolkit->engine->can);
    observer->fallback =
        (struct fallback){options, &toolkit->engine->can, &profile->scope, console};
    start_sampler(observer);
    adopt(observer, first_following(options, &toolkit->engine->can));
    observer->roster = roster_create(toolkit->engine, toolkit->files,
                                     options->remote ? options->command[0] : NULL);
    observer->scope =
        scope_create((struct scope_parts){toolkit->engine, toolkit->finder, toolkit->reader},
                     (struct scope_options){
                         &options->capture,
                         options->condition,
                         options->label,
                         following_of(observer),
                         options->repeats,
                         {observer->limits.call_share, observer->limits.overdraft, options->seed},
                         reads_labels_within_calls(options),
                         observer->limits.warm_up},
                     (struct scope_listener){observer, on_call, on_bad_expression, on_unknown,
                                             on_repeat, on_overdraft, on_crowding});
    observer->taker = taker_create(options, toolkit, observer->scope);
    observer->blockers = blockers_create((struct blockers_parts){
        options, toolkit->engine, observer->roster, observer->sampler, observer->taker});
    return observer;
}

void observer_destroy(struct observer *observer)
{
    if (!observer)
        return;
    blockers_destroy(observer->blockers);
    time_split_deinit(&observer->time_split);
    call_log_destroy(observer->calls);
    sampler_destroy(observer->sampler);
    taker_destroy(observer->taker);
    scope_destroy(observer->scope);
    roster_destroy(observer->roster);
    error_deinit(&observer->refusal);
    free(observer);
}

static double on_start(struct observer *observer, const struct engine_event *event)
{
    const struct followed_thread *thread = roster_add(observer->roster, event);
    double resumed = event->time;
    sampler_add_thread(observer->sampler, thread, event->time);
    blockers_add_thread(observer->blockers, thread);
    call_log_add_thread(observer->calls, thread, run_of(observer, thread->process),
                        event->origin == BY_EXEC ||
                            (observer->run_began && event->kind == ENGINE_THREAD_STARTED),
                        event->time);
    if (event->kind == ENGINE_PROCESS_STARTED) {
        observer->facts->knows_registers = event->arch != NULL;
        if (thread->proc_id)
            obstacles_check_start(observer->console, observer->toolkit->engine, event);
        if (is_in_go(thread)) {
            fallback_on_go(&observer->fallback, &observer->refusal);
            move_on(observer);
        }
        resumed = scope_on_process_start(observer->scope, thread, event);
        if (observer->options->scope == CHOOSE_FILTER && observer->options->slower_than &&
            scope_is_only_inlined(observer->scope, thread))
            fail(&observer->refusal,
                 "--slower-than needs the return of a call, and %s is inlined everywhere. Name its "
                 "caller, or keep the compiler from inlining it.",
                 observer->profile->scope.function);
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
    blockers_remove_thread(observer->blockers, thread);
    time_split_remove_thread(&observer->time_split, thread);
    sampler_remove_thread(observer->sampler, thread, event->time);
    call_log_remove_thread(observer->calls, thread);
    roster_remove(observer->roster, thread);
}

static void on_lapse(struct observer *observer, double began)
{
    double now = engine_now(observer->toolkit->engine);
    const struct followed_thread *thread;
    for (size_t i = 0; (thread = roster_at(observer->roster, i)); i++) {
        sampler_on_hold(observer->sampler, thread, 0);
        blockers_forget(observer->blockers, thread);
    }
    call_log_disturb(observer->calls, NULL);
    if (scope_on_lapse(observer->scope, observer->roster, began) && observer->run_began) {
        call_log_note_missed_calls(observer->calls);
        observer->facts->lapses++;
        observer->facts->lapsed_seconds += now - began;
    }
}

/* A wait for a CPU is charged if a sample's stops brought it, since fewer samples are its remedy.
 * A slow waking shows only between the two stops of a call, and is as likely around them. */
static void note_costs(struct observer *observer, const struct followed_thread *thread,
                       const struct engine_event *event)
{
    static const double longest_of_ours = 5e-3;
    double waking = fmin(2 * event->queueing.waking, longest_of_ours);
    bool is_sampled = following_of(observer) == FOLLOWS_SAMPLED;
    double others = event->delays + (is_sampled ? 0 : waking);
    call_log_delay(observer->calls, thread, event->delays, event->queueing);
    if (method_of(observer) == SCOPE_BREAKPOINT)
        observer->profile->scope.stop_seconds += event->delays;
    sampler_charge(observer->sampler, thread, FOR_OTHER, others);
    sampler_charge(observer->sampler, thread, FOR_SAMPLE,
                   is_sampled ? fmin(event->queueing.lost, longest_of_ours) + waking : 0);
    /* A machine's noise is no reason to give up exact counts. */
    double of_calls = event->passes + (following_of(observer) == FOLLOWS_SOME ? waking : 0);
    scope_on_delay(observer->scope, thread, of_calls, event->delays - event->passes);
}

/* A pause that only another thread's wait has asked for is no business of the scope's. */
static void on_pause(struct observer *observer, const struct followed_thread *thread,
                     const struct engine_event *pause)
{
    bool is_sighted = blockers_on_pause(observer->blockers, thread, pause);
    observer->was_held = false;
    if (is_sighted && !sampler_awaits_pause(observer->sampler, thread)) {
        struct resumption resumption = engine_resume(observer->toolkit->engine, thread->ref, NULL);
        double seconds = pause->is_unstopped ? 0 : fmax(0, resumption.time - pause->time);
        bool waits = syscall_state_of(0, pause->arch, &pause->registers).will_wait_on;
        observer->was_held = resumption.outcome != NOT_HELD;
        histogram_add(&observer->profile->pauses, fmax(0, resumption.time - pause->time));
        sampler_charge(observer->sampler, thread, FOR_PAUSE, seconds);
        sampler_on_hold(observer->sampler, thread, waits ? 0 : seconds);
        delayed(observer, thread, waits ? 0 : seconds);
    } else {
        if (scope_on_pause(observer->scope, thread, pause, &observer->return_address))
            sampler_on_pause(observer->sampler, thread, pause);
        scope_after_pause(observer->scope, thread);
    }
    if (is_sighted)
        blockers_after_pause(observer->blockers, thread, observer->was_held);
}

static void on_thread_event(struct observer *observer, struct followed_thread *thread,
                            const struct engine_event *event)
{
    note_costs(observer, thread, event);
    if (event->is_held && thread->proc_id && !observer->facts->has_hidden_memory)
        observer->facts->has_hidden_memory =
            !obstacles_check_memory(observer->console, thread->proc_id);
    switch (event->kind) {
    case ENGINE_PAUSE_MISSED:
        sampler_on_hold(observer->sampler, thread, 0);
        blockers_on_miss(observer->blockers, thread);
        break;
    case ENGINE_THREAD_ENDED:
        on_thread_end(observer, thread, event);
        break;
    case ENGINE_SUSPENDED:
    case ENGINE_CONTINUED:
        blockers_forget(observer->blockers, thread);
        sampler_set_suspended(observer->sampler, thread, event->kind == ENGINE_SUSPENDED,
                              event->time);
        call_log_set_suspended(observer->calls, thread, event->kind == ENGINE_SUSPENDED,
                               event->time);
        break;
    case ENGINE_PAUSED:
        on_pause(observer, thread, event);
        break;
    case ENGINE_HIT:
        scope_on_hit(observer->scope, thread, event);
        blockers_on_miss(observer->blockers, thread);
        break;
    case ENGINE_WAIT_ENDED:
        blockers_on_wait_end(observer->blockers, thread, event->waker);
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
    move_on(observer);
    return time;
}

double observer_look(struct observer *observer, bool is_to_end)
{
    double next = scope_go_on(observer->scope, is_to_end);
    move_on(observer);
    sampler_look(observer->sampler);
    return fmin(next, sampler_next_look(observer->sampler));
}

void observer_begin_run(struct observer *observer, double began)
{
    observer->run_began = began;
    call_log_begin_run(observer->calls, began);
    /* Whether such a call meets --if is unknown, and --calls asks for whole ones. */
    const struct record_options *options = observer->options;
    const struct followed_thread *thread;
    for (size_t i = 0; is_attaching(options) && !options->condition && !options->calls &&
                       (thread = roster_at(observer->roster, i));
         i++)
        scope_suppose_call(observer->scope, thread, began);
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
    scope_end_run(observer->scope);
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

const struct call_log *observer_calls(const struct observer *observer)
{
    return observer->calls;
}

const struct time_split *observer_time_split(const struct observer *observer)
{
    return &observer->time_split;
}

void observer_sum_up(struct observer *observer)
{
    struct recording_facts *facts = observer->facts;
    const struct schedule *schedule = &observer_stacks(observer)->schedule;
    struct sampler_facts sampling = sampler_facts(observer->sampler);
    const struct call_facts *calls = call_log_facts(observer->calls);
    facts->calls_seen = calls->seen;
    facts->calls_passed_over = calls->passed_over;
    facts->lost_calls = calls->lost;
    facts->unlabelled_calls = calls->unlabelled;
    facts->pause_delays = sampling.pause_delays;
    facts->outlasted_seconds = sampling.outlasted_seconds;
    facts->thread_was_matched |=
        method_of(observer) != SCOPE_BREAKPOINT && sampling.thread_was_matched;
    facts->unjudged = taker_unjudged(observer->taker);
    facts->clock = schedule_clock(schedule);
    facts->interval = schedule->cells.count ? schedule->cells.total / schedule->cells.count : 0;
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
