/* Takes up further processes. Each gets a GDB of its own, in a thread, so that sampling goes on. */
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "linux/process.h"
#include "record/recorder.h"

struct arrival {
    struct recorder *recorder; /* of which the thread reads only what never changes */
    struct traced *process;
    struct held_process *held; /* NULL for a process that was already running */
    bool shares_memory, is_attached;
    double began;
    struct registers start;
    pthread_t thread;
    atomic_bool called_off, done;
    struct error error;
};

static void *take_up(void *context)
{
    struct arrival *arrival = context;
    struct traced *process = arrival->process;
    struct held_process *held = arrival->held;
    use_utf8();
    if (!arrival->shares_memory || handover_await_exec(held, &arrival->called_off)) {
        if (held && handover_needs_invitation())
            handover_invite(held);
        if (!process->target && !traced_init(process, arrival->recorder, &arrival->error) && held)
            target_give_up(held);
        else if (process->target && held)
            arrival->is_attached =
                target_adopt(process->target, held, &arrival->start, &arrival->error);
        else if (process->target)
            arrival->is_attached = target_attach(process->target, process->pid, &arrival->error);
    }
    arrival->done = true;
    eventfd_write(arrival->recorder->wake, 1);
    return NULL;
}

bool children_has(const struct recorder *recorder, pid_t pid)
{
    for (size_t i = 0; i < recorder->process_count; i++)
        if (recorder->processes[i]->pid == pid && recorder->processes[i]->state != TRACED_DONE)
            return true;
    for (size_t i = 0; i < recorder->arrival_count; i++)
        if (recorder->arrivals[i]->process->pid == pid)
            return true;
    return false;
}

/* A GDB whose process has ended is much quicker than a new one. */
static struct traced *free_process(struct recorder *recorder)
{
    for (size_t i = recorder->process_count; i-- > 0;) {
        struct traced *process = recorder->processes[i];
        if (process->is_child && process->state == TRACED_DONE && !gdb_is_lost(process->gdb)) {
            recorder->processes[i] = recorder->processes[--recorder->process_count];
            return process;
        }
    }
    return recorder->process_count + recorder->arrival_count < MOST_PROCESSES
               ? xcalloc(1, sizeof(struct traced))
               : NULL;
}

static bool expect(struct recorder *recorder, const struct traced *parent, pid_t pid,
                   struct arrival details)
{
    struct traced *process = recorder->has_enough ? NULL : free_process(recorder);
    recorder->children_missed += !process && !recorder->has_enough;
    if (!process) {
        if (details.held)
            target_give_up(details.held);
        return false;
    }
    layout_release(process->layout);
    *process = (struct traced){pid,
                               process->gdb,
                               process->target,
                               .run = parent->run,
                               .is_child = true,
                               .is_copy = details.held && details.held->is_copy};
    struct arrival *arrival = xcalloc(1, sizeof *arrival);
    *arrival = (struct arrival){recorder,
                                process,
                                details.held,
                                details.shares_memory,
                                .began = monotonic_now(),
                                .start = details.start};
    *APPEND(recorder->arrivals, recorder->arrival_count) = arrival;
    allocated(pthread_create(&arrival->thread, NULL, take_up, arrival) == 0 ? arrival : NULL);
    return true;
}

void children_on_fork(struct recorder *recorder, const struct traced *parent,
                      const struct target_event *event)
{
    recorder->children_ran = true;
    if (event->held)
        expect(recorder, parent, event->held->pid,
               (struct arrival){.held = event->held, .shares_memory = event->shares_memory});
    else
        recorder->children_missed += recorder->options->children;
}

bool children_add_copy(struct recorder *recorder, struct held_process *copy,
                       const struct registers *start)
{
    return expect(recorder, recorder->processes[0], copy->pid,
                  (struct arrival){.held = copy, .start = *start});
}

void children_find(struct recorder *recorder, const struct traced *parent)
{
    size_t count;
    AUTO_FREE pid_t *children = process_children(parent->pid, &count);
    for (size_t i = 0; i < count; i++) {
        AUTO_ERROR struct error error = {0};
        /* A program may have started us on itself, through a shell. */
        if (process_is_ancestor_or_self(children[i]) || children_has(recorder, children[i]))
            continue;
        recorder->children_ran = true;
        if (!recorder->options->children || process_is_stopped(children[i]))
            continue;
        if (process_check_attachable(children[i], &error))
            expect(recorder, parent, children[i], (struct arrival){0});
        else if (process_living_thread(children[i]))
            recorder_warn_now(recorder, "a child is not sampled: %s", error.message);
    }
}

static void welcome(struct recorder *recorder, struct arrival *arrival)
{
    struct traced *process = arrival->process;
    if (arrival->error.message && !recorder->has_enough &&
        (process->is_copy || process_living_thread(process->pid)) && !recorder->children_missed++)
        recorder_warn_now(recorder, "a child is not sampled: %s", arrival->error.message);
    process->state = arrival->is_attached ? TRACED_SAMPLING : TRACED_DONE;
    if (!process->target) {
        traced_destroy(process);
        return;
    }
    *APPEND(recorder->processes, recorder->process_count) = process;
    if (!arrival->is_attached)
        return;
    if (arrival->held && !process->is_copy)
        recorder->children_held_seconds += monotonic_now() - arrival->began;
    cpu_use_short_slice(gdb_pid(process->gdb), true);
    if (recorder->profile->scope.method == SCOPE_FILTER)
        target_stop_tracking_calls(process->target);
    if (recorder->has_enough)
        target_detach(process->target);
    else if (!arrival->held)
        children_find(recorder, process);
}

void children_collect(struct recorder *recorder)
{
    for (size_t i = 0; i < recorder->arrival_count;) {
        struct arrival *arrival = recorder->arrivals[i];
        arrival->called_off = recorder->has_enough;
        if (!arrival->done) {
            i++;
            continue;
        }
        pthread_join(arrival->thread, NULL);
        recorder->arrivals[i] = recorder->arrivals[--recorder->arrival_count];
        welcome(recorder, arrival);
        error_deinit(&arrival->error);
        free(arrival);
    }
}
