#include "record/time_split.h"

#include <math.h>
#include <sched.h>
#include <stdlib.h>

/* The kernel counts CPU time in steps of 10 ms. */
static const double least_cpu_seconds = 0.1, short_of_cpus = 0.1;

struct last_pause {
    struct cpu_use use;
    uint64_t call;
    bool was_in_scope;
};

static void note_shortage(struct time_split *split, const struct followed_thread *thread)
{
    cpu_set_t allowed;
    if (sched_getaffinity(thread->proc_id, sizeof allowed, &allowed) == 0)
        split->cpus = CPU_COUNT(&allowed);
    split->throttled_seconds = fmax(split->throttled_seconds, throttle_seconds(&split->throttle));
}

void time_split_note(struct time_split *split, const struct followed_thread *thread,
                     struct stack *stack, bool follows_calls)
{
    struct sample *sample = &stack->sample;
    struct last_pause *last = registry_find(&split->threads, thread->ref.number);
    struct cpu_use use = stack->cpu_use;
    bool is_in_scope = stack->owner.verdict != REJECTED;
    if (!last)
        last = registry_add(&split->threads, thread->ref.number, xcalloc(1, sizeof *last));
    bool has_stayed =
        last->was_in_scope && last->call == stack->call && (stack->call || !follows_calls);
    stack->cpu_use = has_stayed ? (struct cpu_use){use.seconds - last->use.seconds,
                                                   use.kernel_seconds - last->use.kernel_seconds,
                                                   use.faults - last->use.faults}
                                : (struct cpu_use){0};
    *last = (struct last_pause){use, stack->call, is_in_scope};
    if (!split->watches_throttle) {
        char memberships[4096];
        proc_read_thread_file(thread->proc_id, "cgroup", memberships, sizeof memberships);
        throttle_init(&split->throttle, memberships, "/sys/fs/cgroup");
        split->watches_throttle = true;
    }
    split->is_known |= sample->ready >= 0;
    /* A call that could have waited may have been served from the cache. */
    sample->is_asleep = stack->syscall.waiting && (stack->will_wait_on || !stack->was_running);
    sample->ready = sample->is_asleep ? 0 : fmax(0, sample->ready);
    if (is_in_scope && sample->ready > short_of_cpus)
        note_shortage(split, thread);
}

void time_split_remove_thread(struct time_split *split, const struct followed_thread *thread)
{
    free(registry_remove(&split->threads, thread->ref.number));
}

/* With too little CPU time to count, the samples that are in system calls must do. */
void time_split_conclude(const struct time_split *split, const struct stacks *stacks,
                         struct scope *scope)
{
    struct cpu_use use = {0};
    double awake = 0, in_calls = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        const struct stack *stack = stacks->items[i];
        if (!stack->owner.weight || stack->sample.is_asleep)
            continue;
        use.seconds += stack->cpu_use.seconds;
        use.kernel_seconds += stack->cpu_use.kernel_seconds;
        use.faults += stack->cpu_use.faults;
        awake += stack->owner.weight;
        in_calls += stack->syscall.name ? stack->owner.weight : 0;
    }
    bool is_counted = use.seconds >= least_cpu_seconds;
    scope->cpu = (struct scope_cpu){
        split->is_known, is_counted ? use.kernel_seconds / use.seconds : in_calls / fmax(awake, 1),
        is_counted ? use.faults / use.seconds : 0, split->throttled_seconds, split->cpus};
}

void time_split_deinit(struct time_split *split)
{
    REGISTRY_EACH (struct last_pause, last, &split->threads)
        free(last);
    registry_deinit(&split->threads);
    throttle_deinit(&split->throttle);
}
