#include "record/finish.h"

#include <math.h>

#include "capture/folding.h"
#include "capture/matcher.h"
#include "capture/sources.h"
#include "record/method.h"
#include "record/sightings.h"
#include "record/transcript.h"

static bool is_kept(const struct stack *stack)
{
    return stack->owner.weight || stack->idle;
}

/* Shares out each kept stack's samples among its moments, and marks the stacks that are needed. */
static void choose_stacks(struct stacks *stacks, const struct slowest *slowest)
{
    for (size_t i = 0; i < slowest->count; i++)
        if (slowest->calls[i].stack)
            slowest->calls[i].stack->is_needed = true;
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        struct moments *moments = &stack->moments;
        if (!is_kept(stack))
            continue;
        stack->is_needed = true;
        unsigned most = moments_give_samples(moments, stack, stack->idle ? 1 : stack->owner.weight,
                                             &stacks->schedule.random);
        stack->owner.clump = fmax(stack->owner.clump, most);
        for (const struct moment *it = moments->items; it < moments->items + moments->count; it++)
            for (const struct lead *lead = it->leads; lead < it->leads + it->count; lead++)
                if (lead->stack && stack_was_sighted(lead->stack))
                    lead->stack->is_needed = true;
    }
}

/* One executable at a time, since each takes a GDB of its own. */
static void decode_all(const struct finishing *finishing, struct recording_facts *facts)
{
    struct stacks *stacks = finishing->stacks;
    size_t total = 0, done = 0;
    for (size_t i = 0; i < stacks->count; i++)
        total += stacks->items[i]->is_needed;
    while (done < total) {
        const struct layout *first = NULL;
        for (size_t i = 0; i < stacks->count; i++) {
            struct capture *capture = &stacks->items[i]->capture;
            if (!stacks->items[i]->is_needed || stacks->items[i]->decoded ||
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

static void add_slowest(struct transcript *transcript, const struct slowest *slowest,
                        const struct matcher *matcher)
{
    for (const struct slow_call *it = slowest->calls; it < slowest->calls + slowest->count; it++) {
        struct sample call = it->stack ? transcript_sample_of(transcript, it->stack) : it->call;
        call.weight = 1;
        call.seconds = it->call.seconds;
        call.label = it->label;
        if (it->stack && (call.frames_in_scope = frames_in_scope(matcher, it->stack)))
            transcript_add(transcript, call, it->stack, AS_SLOW_CALL);
        else
            profile_add_sample(transcript->profile, &call, AS_SLOW_CALL);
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
    struct transcript transcript = {profile, finishing->options, finishing->decoder};
    add_slowest(&transcript, call_log_slowest(finishing->calls), &matcher);
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        if (!is_kept(stack))
            continue;
        struct sample sample = transcript_sample_of(&transcript, stack);
        if (!(sample.frames_in_scope = frames_in_scope(&matcher, stack))) {
            facts->strays += stack->owner.weight;
            profile->scope.seconds =
                fmax(0, profile->scope.seconds - stack->owner.weight * interval);
            continue;
        }
        sample.weight = stack->idle
                            ? (unsigned)fmin(1 + (stack->last_seen - stack->taken) / interval, 1e6)
                            : stack->owner.weight;
        transcript_add(&transcript, sample, stack, stack->idle ? AS_IDLE_THREAD : AS_SAMPLE);
        folding_add(&folding, &stack->capture, sample.frames_in_scope, stack->owner.weight);
        capture_deinit(&stack->capture);
    }
    AUTO_FREE char *folded = folding_describe(&folding, finishing->decoder, n / 20 + 1);
    facts->folded_functions = profile_intern(profile, folded);
    folding_deinit(&folding);
    matcher_deinit(&matcher);
    transcript_deinit(&transcript);
}

void finish_profile(struct profile *profile, const struct finishing *finishing,
                    struct recording_facts *facts)
{
    struct stacks *stacks = finishing->stacks;
    method_conclude(&profile->scope, &stacks->schedule, call_log_facts(finishing->calls));
    schedule_trim(&stacks->schedule);
    stacks_sweep(stacks);
    choose_stacks(stacks, call_log_slowest(finishing->calls));
    note_clumps(stacks);
    time_split_conclude(finishing->time_split, stacks, &profile->scope);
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
