#include <math.h>
#include <stdio.h>

#include "base/child.h"
#include "base/text.h"
#include "capture/sample.h"
#include "record/recorder.h"

static bool is_kept(const struct stack *stack)
{
    return stack->owner.weight || stack->idle;
}

static void decode(struct recorder *recorder, struct capture *capture)
{
    struct gdb_stack decoded = {0};
    decoder_read(recorder->decoder, capture, &decoded);
    /* The watches are in the old stack's arena. */
    arena_adopt(&decoded.arena, &capture->stack.arena);
    capture->stack = decoded;
    copy_destroy(capture->copy);
    capture->copy = NULL;
}

/* One executable at a time, since each takes a GDB of its own. */
static void decode_all(struct recorder *recorder)
{
    struct stacks *stacks = &recorder->stacks;
    size_t total = 0, done = 0;
    for (size_t i = 0; i < stacks->count; i++)
        total += is_kept(stacks->items[i]);
    while (done < total) {
        const struct layout *first = NULL;
        for (size_t i = 0; i < stacks->count; i++) {
            struct capture *capture = &stacks->items[i]->capture;
            if (!is_kept(stacks->items[i]) || stacks->items[i]->decoded ||
                (first && first->executable != capture->layout->executable))
                continue;
            first = capture->layout;
            AUTO_FREE char *line = xasprintf("decoding stack %zu of %zu", ++done, total);
            progress_show(&recorder->progress, line);
            int signal = recorder->is_snapshot ? 0 : signal_relay_pass_on(&recorder->signals, 0);
            if (signal && !is_stop_signal(signal) && !recorder->hurried) {
                recorder->hurried = true;
                decoder_skip_values(recorder->decoder);
            }
            if (capture->copy)
                decode(recorder, capture);
            decoder_disassemble(recorder->decoder, capture);
            stacks->items[i]->decoded = true;
        }
    }
}

/* 0 if the whole stack is there, and the call is not on it: it was left by a way that went unseen,
 * and its dead frame was still intact. */
static size_t frames_in_scope(const struct recorder *recorder, const struct stack *stack)
{
    const struct gdb_stack *frames = &stack->capture.stack;
    size_t count = stack->match.frames;
    bool is_whole = !frames->truncated;
    /* The outermost frames at the return address are the caller and what is inlined there. */
    for (size_t i = 1; stack->return_address && i < frames->count; i++) {
        uint64_t address = frames->frames[i].address;
        if (address == stack->return_address && frames->frames[i - 1].address != address)
            count = i;
        is_whole &= layout_find(stack->capture.layout, address) != NULL;
    }
    if (!count)
        count = matcher_find(&recorder->matcher, frames).frames;
    if (!count && stack->return_address && is_whole && frames->count > 1)
        return 0;
    return count && count < frames->count ? count : frames->count;
}

void finish_profile(struct recorder *recorder)
{
    struct profile *profile = recorder->profile;
    struct stacks *stacks = &recorder->stacks;
    if (recorder->judge)
        progress_show(&recorder->progress, "looking for the function in the last stacks");
    judge_destroy(recorder->judge);
    recorder->judge = NULL;
    if (profile->scope.method != SCOPE_BREAKPOINT)
        profile->scope.seconds = schedule_accepted_seconds(&stacks->schedule);
    schedule_trim(&stacks->schedule);
    stacks_sweep(stacks);
    decode_all(recorder);

    size_t n = stacks->schedule.counts[ACCEPTED];
    double interval = n ? profile->scope.seconds / n : schedule_interval(&stacks->schedule);
    for (size_t i = 0; i < stacks->count; i++) {
        struct stack *stack = stacks->items[i];
        if (!is_kept(stack))
            continue;
        struct sample sample = stack->sample;
        sample.thread = *stack->thread_name ? stack->thread_name : NULL;
        sample.process = *stack->process_name ? stack->process_name : NULL;
        sample.label = stack->match.frames && recorder->options->capture.function_count > 1
                           ? recorder->options->functions[stack->match.function]
                           : stack->label;
        sample.syscall = stack->syscall.name;
        sample.target = stack->syscall.target;
        sample.waiting = stack->syscall.waiting;
        sample.bytes = stack->syscall.bytes;
        sample.frames_in_scope = frames_in_scope(recorder, stack);
        if (!sample.frames_in_scope) {
            recorder->strays += stack->owner.weight;
            profile->scope.seconds =
                fmax(0, profile->scope.seconds - stack->owner.weight * interval);
            continue;
        }
        sample.weight = stack->idle
                            ? (unsigned)fmin(1 + (stack->last_seen - stack->taken) / interval, 1e6)
                            : stack->owner.weight;
        add_captured_sample(profile, sample, stack->idle, &stack->capture,
                            &recorder->options->capture);
        capture_deinit(&stack->capture);
    }
    add_sources(profile, &recorder->options->capture);
}
