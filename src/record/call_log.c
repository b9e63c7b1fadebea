#include "record/call_log.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/registry.h"
#include "base/text.h"
#include "profile/names.h"

enum { LONGEST_LABEL = 200 };

struct open_call {
    const struct followed_thread *thread;
    uint64_t number; /* 0 while we are not sampling */
    char *label;
    double began, delays;
    double suspended; /* since when job control has stopped it, or 0 */
    bool is_whole, is_known_slow;
};

struct call_log {
    const struct record_options *options;
    struct profile *profile;
    struct sampler *sampler;
    struct registry open;
    bool is_sampling;
    struct call_facts facts;
};

struct call_log *call_log_create(const struct record_options *options, struct profile *profile,
                                 struct sampler *sampler)
{
    struct call_log *log = xcalloc(1, sizeof *log);
    *log = (struct call_log){options, profile, sampler};
    return log;
}

static void forget(struct call_log *log, struct open_call *call)
{
    free(call->label);
    free(registry_remove(&log->open, call->thread->ref.number));
}

void call_log_destroy(struct call_log *log)
{
    REGISTRY_EACH (struct open_call, call, &log->open)
        forget(log, call);
    registry_deinit(&log->open);
    free(log);
}

struct call_facts call_log_facts(const struct call_log *log)
{
    return log->facts;
}

static struct open_call *call_of(const struct call_log *log, const struct followed_thread *thread)
{
    return registry_find(&log->open, thread->ref.number);
}

static double seconds_of(const struct open_call *call, double now)
{
    return fmax(0, (call->suspended ? call->suspended : now) - call->began - call->delays);
}

/* Returns the weight of the call's stacks. */
static unsigned judge_stacks(struct call_log *log, const struct open_call *call,
                             enum verdict verdict, double seconds)
{
    struct stacks *stacks = sampler_stacks(log->sampler);
    unsigned weight = 0;
    /* A resumption's time is an estimate, which the first stack can precede. */
    for (size_t i = stacks->count;
         i-- > 0 && stacks->items[i]->taken >= call->began - FIRST_INTERVAL;) {
        struct stack *stack = stacks->items[i];
        if (stack->sample.call == call->number) {
            stack->sample.call_seconds = seconds;
            stacks_judge(stacks, stack, verdict);
            weight += stack->owner.verdict == ACCEPTED ? stack->owner.weight : 0;
        }
    }
    return weight;
}

void call_log_mark(const struct call_log *log, const struct followed_thread *thread,
                   struct stack *stack)
{
    const struct open_call *call = call_of(log, thread);
    stack->label = call && call->label ? xstrdup(call->label) : NULL;
    stack->sample.call = call ? call->number : 0;
}

void call_log_judge(struct call_log *log, const struct followed_thread *thread, struct stack *stack,
                    double now)
{
    struct open_call *call = call_of(log, thread);
    if (call && call->is_known_slow && stack) {
        stacks_judge(sampler_stacks(log->sampler), stack, ACCEPTED);
    } else if (call && !call->is_known_slow && seconds_of(call, now) > log->options->slower_than) {
        call->is_known_slow = true;
        judge_stacks(log, call, ACCEPTED, UNKNOWN_SECONDS);
    }
}

static void begin_counting(struct call_log *log, struct open_call *call, double now)
{
    call->number = ++log->facts.seen;
    call->is_known_slow = !log->options->slower_than;
    call->began = now;
    call->delays = 0;
    call->suspended = call->suspended ? now : 0;
    sampler_set_in_scope(log->sampler, call->thread, true, now);
}

static void count_label(struct profile *profile, const char *name, double seconds)
{
    if (profile->label_count == MOST_LABELS && !profile_find_label(profile, name))
        return;
    struct label *label = profile_label(profile, name);
    label->calls++;
    label->seconds += seconds;
}

static void end_counting(struct call_log *log, struct open_call *call, enum call_event_kind how,
                         double now)
{
    if (!call->number)
        return;
    now = fmax(now, call->began);
    sampler_set_in_scope(log->sampler, call->thread, false, now);
    const struct record_options *options = log->options;
    struct scope *scope = &log->profile->scope;
    double seconds = seconds_of(call, now);
    bool is_whole = how == CALL_LEFT && call->is_whole;
    bool counts = (call->is_known_slow || (how != CALL_LOST && seconds >= options->slower_than)) &&
                  !(options->calls && scope->calls >= options->calls);
    unsigned weight =
        judge_stacks(log, call, counts ? ACCEPTED : REJECTED, is_whole ? seconds : UNKNOWN_SECONDS);
    call->number = 0;
    if (!counts)
        return;
    if (how == CALL_LOST)
        seconds = weight * schedule_interval(&sampler_stacks(log->sampler)->schedule);
    scope->calls++;
    scope->seconds += seconds;
    if (call->label)
        count_label(log->profile, call->label, seconds);
    log->facts.lost += how == CALL_LOST;
    if (is_whole)
        histogram_add(&scope->call_times, seconds);
}

void call_log_set_sampling(struct call_log *log, bool is_sampling, double now)
{
    if (log->is_sampling == is_sampling)
        return;
    log->is_sampling = is_sampling;
    REGISTRY_EACH (struct open_call, call, &log->open) {
        /* One that began after the time from which we sample has been seen whole. */
        call->is_whole &= is_sampling && call->began >= now;
        if (is_sampling)
            begin_counting(log, call, fmax(now, call->began));
        else
            end_counting(log, call, CALL_CUT_SHORT, now);
    }
}

static char *label_for(const struct record_options *options, const struct call_event *entry)
{
    struct text label = {0};
    if (options->capture.function_count > 1 && !options->capture.is_region)
        text_printf(&label, "%s%s", options->functions[entry->sought], entry->label ? " " : "");
    const char *value = entry->label ? value_without_address(entry->label) : "";
    int length = (int)strlen(value),
        quoted = length > 2 && *value == '"' && value[length - 1] == '"';
    text_printf(&label, "%.*s", MIN(length - 2 * quoted, LONGEST_LABEL), value + quoted);
    if (label.length)
        return text_release(&label);
    text_deinit(&label);
    return NULL;
}

void call_log_on_event(struct call_log *log, const struct call_event *event)
{
    struct open_call *call = call_of(log, event->thread);
    switch (event->kind) {
    case CALL_ENTERED:
        call = registry_add(&log->open, event->thread->ref.number, xcalloc(1, sizeof *call));
        *call = (struct open_call){event->thread, 0, label_for(log->options, event), event->resumed,
                                   .is_whole = true};
        if (log->is_sampling)
            begin_counting(log, call, event->resumed);
        break;
    case CALL_LEFT:
    case CALL_CUT_SHORT:
    case CALL_LOST:
        if (call) {
            end_counting(log, call, event->kind, event->stopped);
            forget(log, call);
        }
        break;
    case CALL_PASSED_OVER:
        log->facts.passed_over++;
        break;
    case CALL_HELD:
    case CALL_INLINED:
    case CALL_UNFOLLOWABLE:
        call_log_delay(log, event->thread, event->resumed - event->stopped);
        break;
    }
}

void call_log_delay(struct call_log *log, const struct followed_thread *thread, double seconds)
{
    struct open_call *call = call_of(log, thread);
    if (call)
        call->delays += seconds;
}

void call_log_set_suspended(struct call_log *log, const struct followed_thread *thread,
                            bool is_suspended, double now)
{
    struct open_call *call = call_of(log, thread);
    if (call && call->suspended)
        call->delays += fmax(0, now - call->suspended);
    if (call)
        call->suspended = is_suspended ? now : 0;
}

void call_log_disturb(struct call_log *log, const struct followed_process *process)
{
    REGISTRY_EACH (struct open_call, call, &log->open)
        call->is_whole &= process && call->thread->process != process;
}
