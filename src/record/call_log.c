#include "record/call_log.h"

#include <math.h>
#include <stdlib.h>

#include "base/registry.h"
#include "profile/labels.h"
#include "record/call_clock.h"
#include "record/call_label.h"

/* A call that a sample has landed in is timed if it lasts so long, or if it outlasts the gap before
 * that sample and lasts the second. */
static const double always_timed = 2 * FIRST_INTERVAL, shortest_timed = 1e-3;

struct open_call {
    uint64_t serial; /* 0 while we are not sampling */
    uint64_t number; /* for the user; one whose entry was not seen gets it only if it is kept */
    struct call_clock clock;
    struct call_label label;
    double scale, first_taken; /* the second is that of its stacks */
    bool is_supposed, has_been_seen_whole, is_known_slow;
};

struct logged_thread {
    const struct followed_thread *followed;
    unsigned run;
    double last_outside; /* when it was last known to be in no call, or 0 */
    bool is_in_call, has_been_looked_at;
    struct open_call call;
};

struct call_log {
    const struct record_options *options;
    struct profile *profile;
    struct sampler *sampler;
    struct registry threads;
    struct slowest slowest;
    bool is_sampling;
    double run_began;
    uint64_t serials, numbers;
    struct call_facts facts;
};

struct call_log *call_log_create(const struct record_options *options, struct profile *profile,
                                 struct sampler *sampler)
{
    struct call_log *log = xcalloc(1, sizeof *log);
    *log = (struct call_log){options, profile, sampler};
    return log;
}

void call_log_destroy(struct call_log *log)
{
    REGISTRY_EACH (struct logged_thread, thread, &log->threads)
        call_log_remove_thread(log, thread->followed);
    registry_deinit(&log->threads);
    slowest_drop_quicker(&log->slowest, INFINITY);
    histogram_deinit(&log->facts.gaps);
    free(log);
}

const struct call_facts *call_log_facts(const struct call_log *log)
{
    return &log->facts;
}

void call_log_note_missed_calls(struct call_log *log)
{
    log->facts.has_missed_some = true;
}

const struct slowest *call_log_slowest(const struct call_log *log)
{
    return &log->slowest;
}

static struct logged_thread *find(const struct call_log *log, const struct followed_thread *thread)
{
    return registry_find(&log->threads, thread->ref.number);
}

void call_log_add_thread(struct call_log *log, const struct followed_thread *thread, unsigned run,
                         bool is_new, double now)
{
    struct logged_thread *added = xcalloc(1, sizeof *added);
    *added = (struct logged_thread){thread, run, is_new ? now : 0};
    registry_add(&log->threads, thread->ref.number, added);
}

void call_log_remove_thread(struct call_log *log, const struct followed_thread *thread)
{
    AUTO_FREE struct logged_thread *removed = registry_remove(&log->threads, thread->ref.number);
    call_label_deinit(&removed->call.label);
}

void call_log_begin_run(struct call_log *log, double began)
{
    log->run_began = began;
}

static bool runs_the_clocks(const struct call_log *log)
{
    return log->profile->scope.method == SCOPE_BREAKPOINT;
}

/* The caller frees the array. */
static struct stack **stacks_of(struct call_log *log, const struct open_call *call, size_t *count)
{
    const struct stacks *all = sampler_stacks(log->sampler);
    struct stack **own = NULL;
    *count = 0;
    for (size_t i = all->count; i-- > 0 && all->items[i]->taken >= call->first_taken;)
        if (all->items[i]->call == call->serial)
            *APPEND(own, *count) = all->items[i];
    return own;
}

bool call_log_mark(struct call_log *log, const struct followed_thread *thread, struct stack *stack)
{
    struct open_call *call = &find(log, thread)->call;
    if (!call->serial)
        return false;
    /* Such a thread stops only when its wait is over, and has been in the call all the while. */
    if (isinf(call->first_taken) && stack->was_in_disk_wait && stack->taken < call->clock.began &&
        !runs_the_clocks(log) && call->clock.gap) {
        call->clock.gap = fmax(1e-9, call->clock.gap - (call->clock.began - stack->taken));
        call->clock.began = stack->taken;
    }
    call->first_taken = fmin(call->first_taken, stack->taken);
    stack->call = call->serial;
    stack->scale = call->scale;
    if (call->is_known_slow)
        stacks_judge(sampler_stacks(log->sampler), stack, ACCEPTED);
    return true;
}

static double gap_until(struct call_log *log, struct logged_thread *thread, double now)
{
    double gap = thread->last_outside ? fmax(1e-9, now - thread->last_outside) : INFINITY;
    if (log->profile->scope.following == FOLLOWS_SAMPLED && thread->has_been_looked_at &&
        !isinf(gap))
        histogram_add(&log->facts.gaps, gap);
    thread->has_been_looked_at = true;
    return gap;
}

void call_log_look(struct call_log *log, const struct followed_thread *followed, double now,
                   bool was_paused)
{
    struct logged_thread *thread = find(log, followed);
    struct open_call *call = &thread->call;
    if (!thread->is_in_call && was_paused)
        gap_until(log, thread, now);
    if (!thread->is_in_call)
        thread->last_outside = now;
    if (!call->serial || call->is_known_slow || call->is_supposed ||
        call_clock_read(&call->clock, now).seconds < log->options->slower_than)
        return;
    size_t count;
    AUTO_FREE struct stack **stacks = stacks_of(log, call, &count);
    call->is_known_slow = true;
    while (count)
        stacks_judge(sampler_stacks(log->sampler), stacks[--count], ACCEPTED);
}

double call_log_age(const struct call_log *log, const struct followed_thread *followed, double now)
{
    const struct logged_thread *thread = find(log, followed);
    return thread->is_in_call ? now - thread->call.clock.began : 0;
}

static void begin_counting(struct call_log *log, struct logged_thread *thread, double now)
{
    struct open_call *call = &thread->call;
    call->serial = ++log->serials;
    call->number = call->clock.gap ? 0 : ++log->numbers;
    call->first_taken = INFINITY;
    call->is_known_slow = !log->options->slower_than && !call->is_supposed;
    call->clock =
        (struct call_clock){now, call->clock.gap, .suspended = call->clock.suspended ? now : 0};
    log->facts.seen += !call->is_supposed;
    if (runs_the_clocks(log))
        sampler_set_in_scope(log->sampler, thread->followed, call->scale, now);
}

/* The labels that agreed may have changed before their first reading. */
static void distrust_labels(struct call_log *log)
{
    const struct stacks *stacks = sampler_stacks(log->sampler);
    for (size_t i = 0; i < stacks->count; i++) {
        if (stacks->items[i]->has_label_from_within) {
            free(stacks->items[i]->label);
            stacks->items[i]->label = NULL;
        }
    }
    slowest_drop_labels(&log->slowest);
    profile_forget_labels(log->profile);
    log->profile->scope.has_labels_from_within = false;
    log->facts.label_has_moved = true;
}

static char *label_of_kept(struct call_log *log, struct call_label *label)
{
    if (label->has_moved && !log->facts.label_has_moved)
        distrust_labels(log);
    label->has_moved |= label->readings && log->facts.label_has_moved;
    log->profile->scope.has_labels_from_within |= label->readings && call_label_is_known(label);
    log->facts.unlabelled += log->options->label && !call_label_is_known(label);
    return call_label_text(label, log->options);
}

static void keep(struct call_log *log, struct logged_thread *thread, struct call_time time,
                 struct stack *const stacks[], size_t count)
{
    struct open_call *call = &thread->call;
    struct scope *scope = &log->profile->scope;
    AUTO_FREE char *label = label_of_kept(log, &call->label);
    double began = call->clock.began - (time.is_at_least ? 0 : call->clock.gap / 2);
    struct sample kept = {.weight = 1,
                          .run = thread->run,
                          .pid = thread->followed->process->pid,
                          .tid = thread->followed->tid,
                          .seconds = fmax(0, began - log->run_began),
                          .call = call->number ? call->number : ++log->numbers,
                          .call_seconds = time.seconds,
                          .call_is_partial = time.is_at_least,
                          .cpu_seconds = UNKNOWN_SECONDS};
    for (size_t i = 0; i < count; i++) {
        stacks[i]->sample.call = kept.call;
        stacks[i]->sample.call_seconds = kept.call_seconds;
        stacks[i]->sample.call_began = kept.seconds;
        stacks[i]->sample.call_is_partial = kept.call_is_partial;
        stacks[i]->label = label ? xstrdup(label) : NULL;
        stacks[i]->has_label_from_within = call->label.readings > 0;
    }
    slowest_consider(&log->slowest, kept, label, stacks, count);
    scope->calls++;
    scope->seconds += time.seconds * call->scale;
    if (label)
        profile_count_label(log->profile, label, time.seconds, !time.is_at_least);
    if (!time.is_at_least)
        histogram_add(&scope->call_times, time.seconds);
}

/* A call that was lost lasted at least until its last stack. */
static double last_seen_in(const struct open_call *call, struct stack *const stacks[], size_t count)
{
    return count ? fmax(stacks[0]->last_seen, stacks[0]->taken) : call->clock.began;
}

static void end_counting(struct call_log *log, struct logged_thread *thread,
                         enum call_event_kind how, double now)
{
    struct open_call *call = &thread->call;
    if (!call->serial)
        return;
    now = fmax(now, call->clock.began);
    if (runs_the_clocks(log))
        sampler_set_in_scope(log->sampler, thread->followed, 0, now);
    const struct record_options *options = log->options;
    size_t count;
    AUTO_FREE struct stack **stacks = stacks_of(log, call, &count);
    struct call_time time =
        call_clock_read(&call->clock, how == CALL_LOST ? last_seen_in(call, stacks, count) : now);
    bool is_timed = runs_the_clocks(log) || options->slower_than || time.seconds >= always_timed ||
                    (!time.is_at_least && time.seconds >= shortest_timed);
    bool counts = !call->is_supposed &&
                  (call->is_known_slow || time.seconds >= options->slower_than) &&
                  !(options->calls && log->profile->scope.calls >= options->calls);
    time.is_at_least |= how != CALL_LEFT || !call->has_been_seen_whole;
    if (counts && is_timed)
        keep(log, thread, time, stacks, count);
    log->facts.lost += counts && is_timed && how == CALL_LOST;
    for (size_t i = 0; i < count; i++)
        stacks_judge(sampler_stacks(log->sampler), stacks[i], counts ? ACCEPTED : REJECTED);
    call->serial = 0;
}

void call_log_set_sampling(struct call_log *log, bool is_sampling, double now)
{
    if (log->is_sampling == is_sampling)
        return;
    log->is_sampling = is_sampling;
    REGISTRY_EACH (struct logged_thread, thread, &log->threads) {
        if (!thread->is_in_call)
            continue;
        /* One that began after the time from which we sample has been seen whole. */
        thread->call.has_been_seen_whole &= is_sampling && thread->call.clock.began >= now;
        if (is_sampling)
            begin_counting(log, thread, fmax(now, thread->call.clock.began));
        else
            end_counting(log, thread, CALL_CUT_SHORT, now);
    }
}

/* The first few quick calls must not pass for all that are timed from now on. */
void call_log_end_all(struct call_log *log, double now)
{
    struct scope *scope = &log->profile->scope;
    REGISTRY_EACH (struct logged_thread, thread, &log->threads)
        thread->last_outside = now;
    if (scope->following == FOLLOWS_SOME || log->options->slower_than)
        return;
    double shortest = scope->following == FOLLOWS_SAMPLED ? shortest_timed : INFINITY;
    struct histogram longer = histogram_part(&scope->call_times, shortest, INFINITY);
    histogram_deinit(&scope->call_times);
    scope->call_times = longer;
    scope->calls = longer.count;
    slowest_drop_quicker(&log->slowest, shortest);
    profile_forget_labels(log->profile);
}

static void open_call(struct call_log *log, struct logged_thread *thread,
                      const struct call_event *event)
{
    double gap = event->kind == CALL_ENTERED ? 0
                 : runs_the_clocks(log)      ? INFINITY
                                             : gap_until(log, thread, event->resumed);
    log->facts.followed += event->kind == CALL_ENTERED;
    log->facts.stood_for += event->scale;
    thread->is_in_call = true;
    thread->call = (struct open_call){.clock = {event->resumed, gap},
                                      .scale = event->kind == CALL_ENTERED ? event->scale : 1,
                                      .is_supposed = event->kind == CALL_SUPPOSED,
                                      .has_been_seen_whole = true};
    if (log->is_sampling)
        begin_counting(log, thread, event->resumed);
}

static void close_call(struct call_log *log, struct logged_thread *thread,
                       const struct call_event *event)
{
    end_counting(log, thread, event->kind, event->stopped);
    call_label_deinit(&thread->call.label);
    thread->is_in_call = false;
    /* A call that was lost may have given way to the next at any time. */
    thread->last_outside = event->kind == CALL_LOST ? 0 : event->resumed;
}

void call_log_on_event(struct call_log *log, const struct call_event *event)
{
    struct logged_thread *thread = find(log, event->thread);
    switch (event->kind) {
    case CALL_ENTERED:
    case CALL_FOUND:
    case CALL_SUPPOSED:
        if (!thread->is_in_call)
            open_call(log, thread, event);
        log->facts.seen +=
            thread->call.serial && thread->call.is_supposed && event->kind == CALL_FOUND;
        thread->call.is_supposed = event->kind == CALL_SUPPOSED;
        call_label_note(&thread->call.label, event);
        break;
    case CALL_LABELLED:
        if (thread->is_in_call)
            call_label_note(&thread->call.label, event);
        break;
    case CALL_DENIED:
    case CALL_LEFT:
    case CALL_CUT_SHORT:
    case CALL_LOST:
        if (thread->is_in_call)
            close_call(log, thread, event);
        break;
    case CALL_PASSED_OVER:
        log->facts.passed_over++;
        break;
    case CALL_HELD:
    case CALL_INLINED:
    case CALL_UNFOLLOWABLE:
        call_log_delay(log, event->thread, event->resumed - event->stopped, (struct queueing){0});
        break;
    }
}

void call_log_delay(struct call_log *log, const struct followed_thread *followed, double seconds,
                    struct queueing queueing)
{
    struct logged_thread *thread = find(log, followed);
    if (thread->is_in_call)
        call_clock_add_delays(&thread->call.clock, seconds, queueing);
    else if (thread->last_outside)
        thread->last_outside += queueing.after_stops;
}

void call_log_set_suspended(struct call_log *log, const struct followed_thread *followed,
                            bool is_suspended, double now)
{
    struct logged_thread *thread = find(log, followed);
    call_clock_set_suspended(&thread->call.clock, is_suspended, now);
    thread->has_been_looked_at = false;
}

void call_log_disturb(struct call_log *log, const struct followed_process *process)
{
    REGISTRY_EACH (struct logged_thread, thread, &log->threads)
        thread->call.has_been_seen_whole &= process && thread->followed->process != process;
}
