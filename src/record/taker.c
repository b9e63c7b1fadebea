#include "record/taker.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "capture/matcher.h"
#include "linux/process.h"

struct taker {
    const struct record_options *options;
    const struct toolkit *toolkit;
    struct scoping *scope;
    struct matcher matcher;
    struct map unknown_watches;
    struct unjudged_stacks unjudged;
};

struct taker *taker_create(const struct record_options *options, const struct toolkit *toolkit,
                           struct scoping *scope)
{
    struct taker *taker = xcalloc(1, sizeof *taker);
    *taker = (struct taker){options, toolkit, scope};
    matcher_init(&taker->matcher, &options->capture);
    return taker;
}

void taker_destroy(struct taker *taker)
{
    matcher_deinit(&taker->matcher);
    map_deinit(&taker->unknown_watches);
    free(taker);
}

static void note_doubt(struct taker *taker, const struct stack *stack)
{
    const struct walk *walk = &stack->capture.walk;
    const struct loaded_file *loaded =
        layout_find(stack->capture.layout, walk->frames[walk->count - 1].address);
    taker->unjudged.stacks++;
    taker->unjudged.module = loaded ? loaded->file->path : NULL;
}

struct unjudged_stacks taker_unjudged(const struct taker *taker)
{
    return taker->unjudged;
}

static void note_match(struct taker *taker, struct stack *stack, struct filter_match match)
{
    stack->match.verdict = match.is_in_scope ? ACCEPTED : REJECTED;
    stack->match.function = match.sought;
    stack->match.is_inlined = match.is_within_inlined;
    stack->return_address = match.return_address ? match.return_address : stack->return_address;
    if (match.is_in_doubt)
        note_doubt(taker, stack);
}

static void filter(struct taker *taker, const struct followed_thread *thread, struct stack *stack)
{
    if (stack->capture.snapshot) {
        capture_unwind(&stack->capture, thread, &taker->options->capture, true);
        note_match(taker, stack, scope_filter(taker->scope, thread, &stack->capture));
        return;
    }
    matcher_update(&taker->matcher, taker->toolkit->finder);
    struct match match = matcher_find(&taker->matcher, &stack->capture.stack);
    stack->match.verdict = match.frames ? ACCEPTED : REJECTED;
    stack->match.function = match.function;
}

static void describe_wait(const struct followed_thread *thread, const struct engine_event *pause,
                          struct stack *stack)
{
    struct syscall_state call = syscall_state_of(thread->proc_id, pause->arch, &pause->registers);
    system_call_init(&stack->syscall, thread->proc_id ? thread->tid : 0, pause->arch, &call);
    if (thread->proc_id && stack->match.verdict != REJECTED)
        system_call_find_target(&stack->syscall, thread->process->pid, thread->tid, &call);
    if (call.number < 0 && pause->arch && stack->was_in_disk_wait)
        stack->syscall = (struct system_call){.name = xstrdup("page fault"), .waiting = true};
    stack->will_wait_on = call.will_wait_on && stack->syscall.waiting;
    if (stack->will_wait_on && stack->match.verdict != REJECTED)
        stack->awaited = awaited_of(thread->process->pid, thread->proc_id, pause->arch, &call);
    stack->has_timeout = stack->will_wait_on && (call.traits & SYSCALL_HAS_TIMEOUT);
    stack->timeout = stack->has_timeout
                         ? syscall_timeout(thread->proc_id, pause->arch, &call, &(int64_t){0})
                         : INFINITY;
}

bool taker_take(struct taker *taker, const struct followed_thread *thread,
                const struct engine_event *pause, bool filters, struct stack *stack)
{
    const struct capture_options *options = &taker->options->capture;
    bool looks = scope_needs_look(taker->scope, thread);
    struct capture_request request = {options, taker->toolkit->reader, thread,
                                      pause,   filters || looks,       &taker->unknown_watches};
    if (!capture_init(&stack->capture, &request))
        return false;
    bool reads_live = !stack->capture.snapshot || capture_needs_reader(options);
    if (looks) {
        capture_unwind_quickly(&stack->capture, &request);
        note_match(taker, stack, scope_look(taker->scope, &request, &stack->capture));
    } else if (filters && reads_live) {
        filter(taker, thread, stack);
    }
    if (stack->match.verdict == REJECTED && !filters)
        return false;
    if (stack->match.verdict != REJECTED)
        capture_follow_pointers(&stack->capture, &request);
    if (stack->match.verdict != REJECTED && reads_live)
        capture_read_live(&stack->capture, &request);
    describe_wait(thread, pause, stack);
    return true;
}

bool taker_take_other(struct taker *taker, const struct followed_thread *thread,
                      const struct engine_event *pause, struct stack *stack)
{
    struct capture_request request = {&taker->options->capture, NULL, thread, pause};
    if (!capture_init(&stack->capture, &request))
        return false;
    capture_follow_pointers(&stack->capture, &request);
    describe_wait(thread, pause, stack);
    return true;
}

/* A process that has ended since the pause shows none. */
static void name_process(const struct followed_thread *thread, struct stack *stack)
{
    char *last = thread->process->title;
    process_title(thread->tid, stack->process_name, sizeof stack->process_name);
    if (*stack->process_name)
        snprintf(last, sizeof thread->process->title, "%s", stack->process_name);
    else
        snprintf(stack->process_name, sizeof stack->process_name, "%s", last);
}

bool taker_complete(struct taker *taker, const struct followed_thread *thread, bool filters,
                    struct stack *stack)
{
    capture_unwind(&stack->capture, thread, &taker->options->capture, filters);
    if (filters && stack->match.verdict == UNDECIDED)
        filter(taker, thread, stack);
    if (stack->match.verdict == REJECTED) { /* a waiting thread keeps its stack for long */
        capture_deinit(&stack->capture);
        return false;
    }
    taker->unjudged.passed += filters;
    stack->sample.pid = thread->process->pid;
    stack->sample.tid = thread->tid;
    if (taker->options->children || taker->options->pid_count > 1)
        name_process(thread, stack);
    return true;
}
