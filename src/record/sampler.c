#include "record/sampler.h"

#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/registry.h"
#include "profile/names.h"
#include "record/idle.h"
#include "record/same_wait.h"

#define NO_LANE SIZE_MAX

enum {
    MOST_AT_ONCE = 4, /* we serve one thread at a time, so more would only wait longer */
    SETTLING_CHECKS = 4,
};
static const double prompt_stop = 300e-6, settling_time = 100e-6, punctual = 200e-6;
static const double longest_lead = 200e-6, between_tries = 0.05;
/* Many waiting threads are looked at less often than they tick, to keep the driver punctual. */
static const double time_per_waiting_thread = 100e-6, most_of_a_wait = 1.0 / 16;
/* Dormant threads are looked at together, in rounds that are unlike any period of a program's. */
static const double intervals_per_round = 1.037, dormant_after = 0.1;

enum phase {
    RUNNING,
    STOPPING, /* until it stops, its ticks go to the stack that it will stop with */
    SETTLING, /* resumed in a wait, which may have ended meanwhile */
    WAITING,  /* as far as we know, still where its last stack was taken */
};

struct sampled_thread {
    const struct followed_thread *followed;
    double scale; /* 0 out of scope */
    bool is_suspended;
    size_t lane;
    enum phase phase;
    double began, last_seen, cpu_seconds;
    double look_at; /* the earliest time for the next look */
    double looked_at;
    struct stack *stack;
    struct {
        double aimed, asked, stopped, resumed;
        unsigned checks;
        bool was_running, was_in_our_way;
    } pause;
    struct sleep_watch sleep;
    struct same_wait wait;
    struct budget_account account;
    double interval_for_others, slowed_until;
};

struct sampler {
    struct engine *engine;
    struct sampler_options options;
    struct sampler_hooks hooks;
    struct histogram *pauses;
    struct registry threads;
    struct stacks stacks;
    struct long_waits long_waits;
    struct budget budget;
    /* A thread stops some time after we wake to pause it, so we wake that much before its tick. */
    struct recent_times lags;
    double lead;
    struct sampler_facts facts;
};

struct sampler *sampler_create(struct engine *engine, struct sampler_options options,
                               struct sampler_hooks hooks, struct histogram *pauses)
{
    struct sampler *sampler = xcalloc(1, sizeof *sampler);
    *sampler = (struct sampler){engine, options, hooks, pauses, .budget.share = options.share};
    schedule_init(&sampler->stacks.schedule, options.schedule);
    return sampler;
}

void sampler_destroy(struct sampler *sampler)
{
    REGISTRY_EACH (struct sampled_thread, thread, &sampler->threads)
        free(thread);
    registry_deinit(&sampler->threads);
    long_waits_deinit(&sampler->long_waits);
    stacks_deinit(&sampler->stacks);
    free(sampler);
}

struct stacks *sampler_stacks(struct sampler *sampler)
{
    return &sampler->stacks;
}

struct sampler_facts sampler_facts(const struct sampler *sampler)
{
    return sampler->facts;
}

static struct schedule *schedule_of(struct sampler *sampler)
{
    return &sampler->stacks.schedule;
}

static struct sampled_thread *find(const struct sampler *sampler,
                                   const struct followed_thread *thread)
{
    return registry_find(&sampler->threads, thread->ref.number);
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

static void account_for_pause(struct sampler *sampler, struct sampled_thread *thread,
                              enum pause_outcome outcome)
{
    double delay = schedule_pause(schedule_of(sampler), thread->lane, thread->pause.stopped,
                                  thread->pause.resumed, outcome, &thread->stack->owner);
    sampler->hooks.delayed(sampler->hooks.context, thread->followed, delay);
    sampler->facts.pause_delays += delay;
    if (outcome == PAUSE_OUTLASTED_WAIT)
        sampler->facts.outlasted_seconds += delay;
}

/* Ends whatever pause or wait the thread is in. */
static void let_go(struct sampler *sampler, struct sampled_thread *thread, double now)
{
    switch (thread->phase) {
    case STOPPING:
        stacks_judge(&sampler->stacks, thread->stack, REJECTED);
        break;
    case SETTLING:
        account_for_pause(sampler, thread, PAUSE_OUTLASTED_WAIT);
        break;
    case WAITING:
        if (!thread->wait.is_confirmed)
            break;
        thread->stack->last_seen = fmax(thread->stack->last_seen, fmin(now, thread->look_at));
        /* These are the ticks that a look would have come to only later. */
        schedule_grant(schedule_of(sampler), thread->lane, fmin(now, thread->look_at),
                       &thread->stack->owner);
        break;
    case RUNNING:
        break;
    }
    release_stack(thread, now);
}

static double least_interval_of(struct sampler *sampler, struct sampled_thread *thread, double now)
{
    return fmax(budget_least_interval(&sampler->budget, &thread->account, thread->scale, now),
                now < thread->slowed_until ? thread->interval_for_others : 0);
}

static void update_clock(struct sampler *sampler, struct sampled_thread *thread, double now)
{
    bool runs = thread->scale && !thread->is_suspended;
    if (runs && thread->lane == NO_LANE) {
        struct pace pace = {least_interval_of(sampler, thread, now), thread->scale};
        thread->lane = schedule_enter(schedule_of(sampler), pace, now);
    } else if (!runs && thread->lane != NO_LANE) {
        let_go(sampler, thread, now);
        schedule_leave(schedule_of(sampler), thread->lane, now);
        thread->lane = NO_LANE;
    }
}

void sampler_add_thread(struct sampler *sampler, const struct followed_thread *thread, double now)
{
    struct sampled_thread *added = xcalloc(1, sizeof *added);
    *added = (struct sampled_thread){thread, .lane = NO_LANE, .began = now,
                                     .account = budget_open(&sampler->budget, now)};
    registry_add(&sampler->threads, thread->ref.number, added);
}

void sampler_remove_thread(struct sampler *sampler, const struct followed_thread *thread,
                           double now)
{
    struct sampled_thread *ended = find(sampler, thread);
    if (ended->phase == STOPPING)
        schedule_miss(schedule_of(sampler), &ended->stack->owner);
    sampler_set_in_scope(sampler, thread, 0, now);
    AUTO_FREE struct sampled_thread *removed =
        registry_remove(&sampler->threads, thread->ref.number);
    const struct stacks *stacks = &sampler->stacks;
    budget_close(&sampler->budget, &removed->account, now);
    for (size_t i = stacks->count; removed->last_seen && i-- > 0;)
        if (stacks->items[i]->thread.number == thread->ref.number)
            stacks->items[i]->sample.cpu_seconds = removed->cpu_seconds;
}

void sampler_set_in_scope(struct sampler *sampler, const struct followed_thread *followed,
                          double scale, double now)
{
    struct sampled_thread *thread = find(sampler, followed);
    if (scale && !thread->scale)
        thread->began = now;
    thread->scale = scale;
    update_clock(sampler, thread, now);
}

void sampler_set_thread_pattern(struct sampler *sampler, const char *pattern)
{
    sampler->options.thread_pattern = pattern;
}

void sampler_set_suspended(struct sampler *sampler, const struct followed_thread *followed,
                           bool is_suspended, double now)
{
    struct sampled_thread *thread = find(sampler, followed);
    thread->is_suspended = is_suspended;
    update_clock(sampler, thread, now);
}

void sampler_on_hold(struct sampler *sampler, const struct followed_thread *followed,
                     double seconds)
{
    struct sampled_thread *thread = find(sampler, followed);
    if (thread->phase == STOPPING)
        let_go(sampler, thread, engine_now(sampler->engine));
    if (thread->lane != NO_LANE)
        schedule_delay(schedule_of(sampler), thread->lane, seconds);
}

void sampler_charge(struct sampler *sampler, const struct followed_thread *followed,
                    enum charge charge, double seconds)
{
    if (seconds > 0)
        budget_charge(&sampler->budget, &find(sampler, followed)->account, charge, seconds,
                      engine_now(sampler->engine));
}

double sampler_least_interval(struct sampler *sampler, const struct followed_thread *followed)
{
    return budget_least_interval(&sampler->budget, &find(sampler, followed)->account, 1,
                                 engine_now(sampler->engine));
}

bool sampler_can_afford(struct sampler *sampler, const struct followed_thread *followed)
{
    return !find(sampler, followed)->is_suspended &&
           budget_has_room(&sampler->budget, &find(sampler, followed)->account,
                           engine_now(sampler->engine));
}

void sampler_slow_down(struct sampler *sampler, const struct followed_thread *followed,
                       double interval)
{
    struct sampled_thread *thread = find(sampler, followed);
    thread->interval_for_others = interval;
    thread->slowed_until = engine_now(sampler->engine) + 3 * interval;
}

bool sampler_awaits_pause(const struct sampler *sampler, const struct followed_thread *followed)
{
    return find(sampler, followed)->phase == STOPPING;
}

/* A server's idle threads can far outnumber those that are of interest. */
static bool is_dormant(const struct sampler *sampler, const struct sampled_thread *thread)
{
    if (thread->phase != WAITING || !thread->wait.is_confirmed ||
        sampler->options.sets_idle_threads_apart)
        return false;
    const struct stack *stack = thread->stack;
    return stack->owner.verdict == REJECTED ||
           (stack->owner.verdict == UNDECIDED && stack->last_seen > stack->taken + dormant_after);
}

static double next_look_for_tick(const struct sampler *sampler, const struct sampled_thread *thread)
{
    const struct schedule *schedule = &sampler->stacks.schedule;
    double look = fmax(thread->look_at, schedule_next_tick(schedule, thread->lane) - sampler->lead);
    double round = intervals_per_round * schedule->options.first_interval;
    return is_dormant(sampler, thread) && sampler->threads.count > 2 ? ceil(look / round) * round
                                                                     : look;
}

static double next_poll(const struct sampler *sampler, const struct sampled_thread *thread)
{
    if (!sampler->options.sets_idle_threads_apart || !thread->followed->proc_id)
        return INFINITY;
    double last = fmax(thread->looked_at, thread->began);
    return last + fmax(sampler->threads.count * time_per_waiting_thread,
                       poll_spacing(last - thread->began));
}

static double next_look(const struct sampler *sampler, const struct sampled_thread *thread,
                        bool can_pause)
{
    if (thread->phase == SETTLING)
        return thread->look_at;
    if (thread->lane == NO_LANE || thread->phase == STOPPING || !can_pause)
        return INFINITY;
    return fmin(next_look_for_tick(sampler, thread), next_poll(sampler, thread));
}

/* A thread that is slow to stop, in an fsync say, does not count among those being served. */
static struct sampled_thread *most_urgent(const struct sampler *sampler, double *time)
{
    double now = engine_now(sampler->engine), first_to_be_slow = INFINITY;
    size_t being_served = 0;
    REGISTRY_EACH (const struct sampled_thread, thread, &sampler->threads) {
        if (thread->phase == STOPPING && now < thread->pause.asked + prompt_stop) {
            being_served++;
            first_to_be_slow = fmin(first_to_be_slow, thread->pause.asked + prompt_stop);
        }
    }
    struct sampled_thread *urgent = NULL;
    *time = being_served < MOST_AT_ONCE ? INFINITY : first_to_be_slow;
    REGISTRY_EACH (struct sampled_thread, thread, &sampler->threads) {
        double look = next_look(sampler, thread, being_served < MOST_AT_ONCE);
        if (look < *time) {
            *time = look;
            urgent = thread;
        }
    }
    return urgent;
}

double sampler_next_look(const struct sampler *sampler)
{
    double time;
    most_urgent(sampler, &time);
    return time;
}

static bool is_still_waiting(struct sampled_thread *thread, char state)
{
    return same_wait_holds(&thread->wait, thread->followed->proc_id, state);
}

static void ask_for_pause(struct sampler *sampler, struct sampled_thread *thread,
                          const struct thread_status *status, double aimed)
{
    double now = engine_now(sampler->engine);
    if (engine_pause(sampler->engine, thread->followed->ref)) {
        struct stack *stack = thread->stack = stacks_add(&sampler->stacks, now);
        stack->thread = thread->followed->ref;
        stack->was_running = status->state == 'R';
        stack->was_in_disk_wait = status->state == 'D';
        stack->cpu_use =
            (struct cpu_use){status->cpu_seconds, status->kernel_seconds, (double)status->faults};
        snprintf(stack->thread_name, sizeof stack->thread_name, "%s", status->name);
        thread->phase = STOPPING;
        thread->pause.was_running = status->state == 'R';
        thread->pause.was_in_our_way = status->cpu == sched_getcpu() && now - aimed > punctual;
        thread->pause.aimed = aimed;
        thread->pause.asked = now;
    }
}

static bool wants_thread(struct sampler *sampler, const struct sampled_thread *thread,
                         const char *name)
{
    const char *pattern = sampler->options.thread_pattern;
    bool is_wanted = !pattern || thread_matches(pattern, thread->followed->tid, name);
    sampler->facts.thread_was_matched |= is_wanted;
    return is_wanted;
}

static double rest_between_looks(const struct sampler *sampler)
{
    return sampler->threads.count * time_per_waiting_thread;
}

/* The clock's own arithmetic must find the tick due, however that sum is rounded. */
static double time_of_tick(struct sampler *sampler, const struct sampled_thread *thread,
                           double aimed)
{
    return fmax(aimed + sampler->lead, schedule_next_tick(schedule_of(sampler), thread->lane));
}

static void go_on_waiting(struct sampler *sampler, struct sampled_thread *thread, double now)
{
    struct stack *stack = thread->stack;
    schedule_grant(schedule_of(sampler), thread->lane, time_of_tick(sampler, thread, now),
                   &stack->owner);
    stack->last_seen = now;
    thread->look_at =
        now + fmin(rest_between_looks(sampler), (now - stack->taken) * most_of_a_wait);
    sampler->hooks.still_waiting(sampler->hooks.context, thread->followed, stack, now);
}

/* Or one slow moment of GDB's would leave all of a long wait without values. A second stack would
 * make an idle thread seem to have run. */
static bool deserves_another_try(const struct sampler *sampler, const struct stack *stack,
                                 double now)
{
    return stack->capture.lacks_live_values && now > stack->taken + between_tries &&
           !sampler->options.sets_idle_threads_apart;
}

/* The news of its end is on the way, and will stop its clock. None comes for a main thread. */
static bool has_ended(const struct followed_thread *thread, char state)
{
    return strchr("ZX", state) && thread->tid != thread->process->pid;
}

static void on_tick(struct sampler *sampler, struct sampled_thread *thread,
                    const struct thread_status *status, double aimed, double now)
{
    struct schedule *schedule = schedule_of(sampler);
    double planned = time_of_tick(sampler, thread, aimed);
    double reached = fmax(now + sampler->lead, planned);
    bool is_wanted = wants_thread(sampler, thread, status->name);
    schedule_set_least_interval(schedule, thread->lane, least_interval_of(sampler, thread, now));
    if (is_wanted && thread->phase == WAITING && is_still_waiting(thread, status->state) &&
        !deserves_another_try(sampler, thread->stack, now)) {
        go_on_waiting(sampler, thread, now);
        return;
    }
    release_stack(thread, now);
    if (!is_wanted) {
        schedule_grant(schedule, thread->lane, reached, NULL);
        thread->look_at = now + rest_between_looks(sampler);
        return;
    }
    if (has_ended(thread->followed, status->state)) {
        schedule_skip(schedule, thread->lane, reached);
        return;
    }
    if (strchr("RSDt", status->state))
        ask_for_pause(sampler, thread, status, aimed);
    schedule_look(schedule, thread->lane, planned, reached,
                  thread->stack ? &thread->stack->owner : NULL);
}

static void poll_thread(struct sampled_thread *thread, char state, double now)
{
    if (thread->phase == WAITING && is_still_waiting(thread, state)) {
        thread->stack->last_seen = now;
        return;
    }
    release_stack(thread, now);
    sleep_watch_add(&thread->sleep, state, proc_thread_blocks(thread->followed->proc_id), now);
}

static void watch_settling(struct sampler *sampler, struct sampled_thread *thread, char state,
                           double now)
{
    bool is_same_wait = is_still_waiting(thread, state);
    if (!is_same_wait && (state == 'R' || state == 't') &&
        ++thread->pause.checks < SETTLING_CHECKS) {
        thread->look_at = now + settling_time;
        return;
    }
    account_for_pause(sampler, thread, is_same_wait ? PAUSE_WITHIN_WAIT : PAUSE_OUTLASTED_WAIT);
    thread->phase = WAITING;
    thread->look_at = 0;
}

void sampler_look(struct sampler *sampler)
{
    double aimed, now;
    for (size_t looks = 0; looks <= MOST_AT_ONCE; looks++) {
        struct sampled_thread *thread = most_urgent(sampler, &aimed);
        if (!thread || aimed > (now = engine_now(sampler->engine)))
            break;
        if (is_dormant(sampler, thread) &&
            same_wait_has_not_run(&thread->wait, thread->followed->proc_id)) {
            go_on_waiting(sampler, thread, now);
            continue;
        }
        struct thread_status status = {.state = 'X', .cpu = -1};
        if (engine_thread_status(sampler->engine, thread->followed->ref, thread->followed->tid,
                                 &status))
            thread->cpu_seconds = status.cpu_seconds;
        if (!status.is_dying && strchr("RSD", status.state))
            sampler->long_waits.last_alive = now;
        if (thread->phase == SETTLING)
            watch_settling(sampler, thread, status.state, now);
        else if ((aimed = next_look_for_tick(sampler, thread)) <= now)
            on_tick(sampler, thread, &status, aimed, now);
        else
            poll_thread(thread, status.state, now);
        /* It may have named itself between the last look and its stop. */
        if (thread->phase == WAITING && thread->wait.is_confirmed && *status.name)
            snprintf(thread->stack->thread_name, sizeof thread->stack->thread_name, "%s",
                     status.name);
        thread->looked_at = now;
    }
    stacks_tidy(&sampler->stacks);
}

static bool remember_wait(struct sampled_thread *thread, const struct engine_event *pause)
{
    struct stack *stack = thread->stack;
    struct engine_event watched = *pause;
    watched.stops_to_come |= stack->is_watched;
    if (!stack->will_wait_on ||
        !same_wait_begin(&thread->wait, thread->followed->proc_id, &watched))
        return false;
    stack->first_seen =
        sleep_watch_date_wait(&thread->sleep, thread->wait.blocks_at_pause, stack->taken);
    stack->seconds_elsewhere =
        fmax(0, fmax(thread->last_seen, thread->sleep.ran_after) - thread->began);
    stack->earliest_start = thread->began + stack->seconds_elsewhere;
    return true;
}

/* Without /proc, a thread cannot be watched after the pause. One that was in the same wait the time
 * before is taken to be in a long one. */
static enum pause_outcome guess_outcome(struct sampled_thread *thread,
                                        const struct engine_event *pause)
{
    if (!pause->arch)
        return PAUSE_DELAYED_THREAD;
    struct same_wait was = thread->wait;
    thread->wait = (struct same_wait){pause->registers.general[pause->arch->sp],
                                      pause->registers.general[pause->arch->pc]};
    return !thread->stack->will_wait_on                             ? PAUSE_DELAYED_THREAD
           : was.sp == thread->wait.sp && was.pc == thread->wait.pc ? PAUSE_WITHIN_WAIT
                                                                    : PAUSE_OUTLASTED_WAIT;
}

static void note_times(struct sampler *sampler, struct sampled_thread *thread,
                       const struct engine_event *pause, double resumed)
{
    thread->pause.stopped = fmin(fmax(pause->time, thread->pause.asked), resumed);
    thread->pause.resumed = resumed;
    thread->pause.checks = 0;
    histogram_add(sampler->pauses, resumed - thread->pause.stopped);
    if (thread->pause.was_running && !pause->is_unstopped &&
        !sampler->engine->can.has_slow_pauses) {
        recent_times_add(&sampler->lags, thread->pause.stopped - thread->pause.aimed);
        sampler->lead = fmin(recent_times_quantile(&sampler->lags, 0.5), longest_lead);
    }
    budget_charge(&sampler->budget, &thread->account, FOR_PAUSE,
                  pause->is_unstopped ? 0 : resumed - thread->pause.stopped, resumed);
}

void sampler_on_pause(struct sampler *sampler, const struct followed_thread *followed,
                      const struct engine_event *pause)
{
    struct sampled_thread *thread = find(sampler, followed);
    struct stack *stack = thread->phase == STOPPING ? thread->stack : NULL;
    bool is_taken = stack && sampler->hooks.take(sampler->hooks.context, followed, pause, stack);
    bool waits = is_taken && remember_wait(thread, pause);
    struct resumption resumption = sampler->hooks.resume(sampler->hooks.context, followed);
    if (!stack || resumption.outcome == NOT_HELD) {
        sampler_on_hold(sampler, followed, 0);
        return;
    }
    note_times(sampler, thread, pause, resumption.time);
    if (pause->is_unstopped) {
        account_for_pause(sampler, thread, PAUSE_WITHIN_WAIT);
        thread->phase = WAITING;
    } else if (waits) {
        thread->phase = SETTLING;
        thread->look_at = resumption.time + settling_time;
    } else {
        account_for_pause(sampler, thread,
                          is_taken ? guess_outcome(thread, pause) : PAUSE_DELAYED_THREAD);
    }
    if (!is_taken)
        stacks_judge(&sampler->stacks, stack, REJECTED);
    else if (sampler->options.sets_idle_threads_apart && waits)
        long_waits_add(&sampler->long_waits, stack);
    else if (sampler->options.sets_idle_threads_apart)
        stacks_judge(&sampler->stacks, stack, ACCEPTED);
    if (is_taken)
        sampler->hooks.taken(sampler->hooks.context, followed, stack, thread->pause.was_in_our_way);
    if (!waits)
        release_stack(thread, resumption.time);
}

void sampler_review_waits(struct sampler *sampler, double run_began, bool run_has_ended)
{
    (run_has_ended ? long_waits_end_run : long_waits_review)(&sampler->long_waits, &sampler->stacks,
                                                             run_began);
}
