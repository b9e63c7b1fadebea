#include "record/transcript.h"

#include <string.h>

#include "capture/sample.h"
#include "record/sightings.h"

struct sample transcript_sample_of(const struct transcript *transcript, const struct stack *stack)
{
    const struct record_options *options = transcript->options;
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

static struct sample complete(struct transcript *transcript, struct sample sample,
                              const struct stack *stack, struct arena *scratch)
{
    const struct capture *capture = &stack->capture;
    if (stack->awaited.futex.word) {
        AUTO_FREE char *variable =
            wait_variable_of(capture, &stack->awaited, &transcript->variables, transcript->decoder);
        sample.wait_kind = wait_kind_of(capture, &stack->awaited);
        sample.target = arena_string(scratch, variable, strlen(variable));
    }
    return with_frames(transcript->profile, sample, capture, &transcript->options->capture,
                       scratch);
}

/* A deadlock closes at the stack that it began with. */
static struct sample blocker_of(struct transcript *transcript, const struct lead *lead,
                                const struct stack *first, struct arena *scratch)
{
    const struct stack *stack = lead->tid == first->sample.tid ? first : lead->stack;
    struct sample blocker = {
        .pid = lead->pid, .tid = lead->tid, .thread = *lead->name ? lead->name : NULL};
    if (stack && stack_was_sighted(stack)) {
        struct sample whole = transcript_sample_of(transcript, stack);
        blocker = complete(transcript,
                           (struct sample){.pid = whole.pid,
                                           .tid = whole.tid,
                                           .thread = whole.thread,
                                           .process = whole.process,
                                           .syscall = whole.syscall,
                                           .target = whole.target,
                                           .waiting = whole.waiting,
                                           .bytes = whole.bytes,
                                           .frames_in_scope = stack->capture.stack.count},
                           stack, scratch);
        blocker.watch_count = 0;
    } else if (stack && *stack->thread_name) {
        blocker.thread = stack->thread_name;
    }
    blocker.seconds = blocker.call_seconds = blocker.cpu_seconds = UNKNOWN_SECONDS;
    blocker.relation = lead->relation;
    blocker.is_deadlock = lead->is_deadlock;
    blocker.is_unfollowed = !lead->is_followed;
    return blocker;
}

void transcript_add(struct transcript *transcript, struct sample sample, const struct stack *stack,
                    enum sample_list list)
{
    const struct moments *moments = &stack->moments;
    struct arena scratch = {0};
    struct sample waiter = complete(transcript, sample, stack, &scratch);
    size_t count = list == AS_SLOW_CALL ? 0 : moments->count;
    if (!count)
        profile_add_sample(transcript->profile, &waiter, list);
    for (const struct moment *moment = moments->items; moment < moments->items + count; moment++) {
        struct sample chain[MOST_BLOCKERS];
        for (size_t i = moment->count; i-- > 0;) {
            chain[i] = blocker_of(transcript, &moment->leads[i], stack, &scratch);
            chain[i].blocker = i + 1 < moment->count ? &chain[i + 1] : NULL;
        }
        waiter.blocker = moment->count ? chain : NULL;
        waiter.weight = list == AS_SAMPLE ? moment->weight : sample.weight;
        waiter.seconds = sample.seconds + (moment->time - stack->taken);
        profile_add_sample(transcript->profile, &waiter, list);
    }
    arena_deinit(&scratch);
}

void transcript_deinit(struct transcript *transcript)
{
    variables_deinit(&transcript->variables);
}
