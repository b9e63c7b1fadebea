#include "record/finish.h"

#include <math.h>

#include "capture/folding.h"
#include "capture/matcher.h"
#include "capture/sample.h"
#include "capture/sources.h"
#include "record/method.h"

static bool is_kept(const struct stack *stack)
{
    return stack->owner.weight || stack->idle;
}

static bool is_to_be_decoded(const struct stack *stack, const struct slowest *slowest)
{
    for (size_t i = 0; i < slowest->count; i++)
        if (slowest->calls[i].stack == stack)
            return true;
    return is_kept(stack);
}

/* One executable at a time, since each takes a GDB of its own. */
static void decode_all(const struct finishing *finishing, struct recording_facts *facts)
{
    struct stacks *stacks = finishing->stacks;
    const struct slowest *slowest = call_log_slowest(finishing->calls);
    size_t total = 0, done = 0;
    for (size_t i = 0; i < stacks->count; i++)
        total += is_to_be_decoded(stacks->items[i], slowest);
    while (done < total) {
        const struct layout *first = NULL;
        for (size_t i = 0; i < stacks->count; i++) {
            struct capture *capture = &stacks->items[i]->capture;
            if (!is_to_be_decoded(stacks->items[i], slowest) || stacks->items[i]->decoded ||
                (first && first->executable != capture->layout->executable))
                continue;
            first = capture->layout;
            AUTO_FREE char *line = xasprintf("decoding stack %zu of %zu", ++done, total);
            if (finishing->console)
                console_show_progress(finishing->console, line);
            if (finishing->waiter && waiter_take_signals(finishing->waiter)) {
                facts->was_hurried = true;
                decoder_skip_values(finishing->decoder);
            }
            if (capture->snapshot)
                decoder_read(finishing->decoder, capture);
            decoder_disassemble(finishing->decoder, capture);
            stacks->items[i]->decoded = true;
        }
    }
}

/* 0 if the whole stack is there, and the call is not on it: it was left by a way that went unseen,
 * and its dead frame was still intact. */
static size_t frames_in_scope(const struct matcher *matcher, const struct stack *stack)
{
    const struct gdb_stack *frames = &stack->capture.stack;
    size_t by_name = matcher_find(matcher, frames).frames, count = 0;
    bool is_whole = !frames->truncated, was_filtered = stack->match.verdict == ACCEPTED;
    /* The outermost frames at the return address are the caller and what is inlined there. */
    for (size_t i = 1; stack->return_address && i < frames->count; i++) {
        uint64_t address = frames->frames[i].address;
        if (address == stack->return_address && frames->frames[i - 1].address != address)
            count = i;
        is_whole &= layout_find(stack->capture.layout, address) != NULL;
    }
    /* Only its name tells an inlined copy from the frame that it lies in. */
    if (!count || (was_filtered && by_name && by_name < count))
        count = by_name;
    if (!count && stack->return_address && is_whole && frames->count > 1 && !was_filtered)
        return 0;
    return count && count < frames->count ? count : frames->count;
}

static struct sample sample_of(const struct stack *stack, const struct record_options *options)
{
    struct sample sample = stack->sample;
    sample.thread = *stack->thread_name ? stack->thread_name : NULL;
    sample.process = *stack->process_name ? stack->process_name : NULL;
    sample.label =
        !stack->label && stack->match.verdict == ACCEPTED && options->capture.function_count > 1
            ? options->functions[stack->match.function]
            : stack->label;
    sample.syscall = stack->syscall.name;
    sample.target = stack->syscall.target;
    sample.waiting = stack->syscall.waiting;
    sample.bytes = stack->syscall.bytes;
    return sample;
}

static void add_slowest(struct profile *profile, const struct finishing *finishing,
                        const struct matcher *matcher)
{
    const struct slowest *slowest = call_log_slowest(finishing->calls);
    for (const struct slow_call *it = slowest->calls; it < slowest->calls + slowest->count; it++) {
        struct sample call = it->stack ? sample_of(it->stack, finishing->options) : it->call;
        call.weight = 1;
        call.seconds = it->call.seconds;
        call.label = it->label;
        if (it->stack && (call.frames_in_scope = frames_in_scope(matcher, it->stack)))
            add_captured_sample(profile, call, AS_SLOW_CALL, &it->stack->capture,
                                &finishing->options->capture);
        else
            profile_add_sample(profile, &call, AS_SLOW_CALL);
    }
}

/* A call that stands for others came in by chance, and all its samples with it. */
static void note_clumps(struct stacks *stacks)
{
    struct map calls = {0};
    AUTO_FREE double *weights = xcalloc(stacks->count, sizeof *weights);
    for (size_t i = 0; i < stacks->count; i++)
        weights[map_add(&calls, &stacks->items[i]->call, sizeof(uint64_t))] +=
            stacks->items[i]->owner.weight;
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        double of_call = weights[map_add(&calls, &stack->call, sizeof stack->call)];
        stack->sample.clump =
            fmax(stack->owner.clump, stack->scale ? of_call * (1 - 1 / stack->scale) : 0);
    }
    map_deinit(&calls);
}

static void add_samples(struct profile *profile, const struct finishing *finishing,
                        struct recording_facts *facts)
{
    const struct capture_options *options = &finishing->options->capture;
    struct stacks *stacks = finishing->stacks;
    struct folding folding = {0};
    struct matcher matcher;
    matcher_init(&matcher, options);
    matcher_update(&matcher, finishing->finder);
    size_t n = stacks->schedule.counts[ACCEPTED];
    double interval = n ? profile->scope.seconds / n : FIRST_INTERVAL;
    add_slowest(profile, finishing, &matcher);
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        if (!is_kept(stack))
            continue;
        struct sample sample = sample_of(stack, finishing->options);
        if (!(sample.frames_in_scope = frames_in_scope(&matcher, stack))) {
            facts->strays += stack->owner.weight;
            profile->scope.seconds =
                fmax(0, profile->scope.seconds - stack->owner.weight * interval);
            continue;
        }
        sample.weight = stack->idle
                            ? (unsigned)fmin(1 + (stack->last_seen - stack->taken) / interval, 1e6)
                            : stack->owner.weight;
        add_captured_sample(profile, sample, stack->idle ? AS_IDLE_THREAD : AS_SAMPLE,
                            &stack->capture, options);
        folding_add(&folding, &stack->capture, sample.frames_in_scope, stack->owner.weight);
        capture_deinit(&stack->capture);
    }
    AUTO_FREE char *folded = folding_describe(&folding, finishing->decoder, n / 20 + 1);
    facts->folded_functions = profile_intern(profile, folded);
    folding_deinit(&folding);
    matcher_deinit(&matcher);
}

void finish_profile(struct profile *profile, const struct finishing *finishing,
                    struct recording_facts *facts)
{
    struct stacks *stacks = finishing->stacks;
    method_conclude(&profile->scope, &stacks->schedule, call_log_facts(finishing->calls));
    schedule_trim(&stacks->schedule);
    stacks_sweep(stacks);
    note_clumps(stacks);
    decode_all(finishing, facts);
    add_samples(profile, finishing, facts);
    add_sources(profile, &finishing->options->capture);
    if (facts->strays) {
        histogram_deinit(&profile->scope.call_times);
        profile->slowest_count = 0;
    }
    struct decoder_losses losses = decoder_losses(finishing->decoder);
    facts->undecoded_stacks = losses.stacks;
    facts->stacks_without_values = losses.values;
    facts->stacks_without_outer_values = losses.outer_values;
    facts->decoder_trouble = losses.reason;
}
