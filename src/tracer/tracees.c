#include "tracer/tracees.h"

#include <stdlib.h>

#include "tracer/own_sites.h"

/* A reference is a count of births, above an id, which Linux keeps within so many bits. */
enum { ID_BITS = 22 };

static uint64_t new_reference(struct tracees *tracees, pid_t id)
{
    return ++tracees->births << ID_BITS | id;
}

static uint64_t id_in(uint64_t reference)
{
    return reference & ((1 << ID_BITS) - 1);
}

struct process *tracees_add_process(struct tracees *tracees, pid_t pid, pid_t root,
                                    enum process_role role, struct sites *sites)
{
    struct process *process = xcalloc(1, sizeof *process);
    *process = (struct process){new_reference(tracees, pid),
                                pid,
                                root,
                                role,
                                .sites = sites,
                                .is_leaving = tracees->driver == DRIVER_GONE};
    return registry_add(&tracees->processes, pid, process);
}

struct thread *tracees_add_thread(struct tracees *tracees, struct process *process, pid_t tid)
{
    struct thread *thread = xcalloc(1, sizeof *thread);
    thread->reference = new_reference(tracees, tid);
    thread->tid = tid;
    thread->process = process;
    process->thread_count++;
    own_sites_review_entries(process);
    return registry_add(&tracees->threads, tid, thread);
}

void tracees_remove_thread(struct tracees *tracees, struct thread *thread, enum death death)
{
    struct process *process = thread->process;
    struct notice notice = notice_of(thread, NOTICE_THREAD_ENDED);
    notice.death = death;
    if (thread->is_announced)
        channel_send(tracees->channel, &notice);
    tracees->queued_count -= thread->state == THREAD_QUEUED;
    tracees->deferred_count -= thread->deferred.tid != 0;
    process->thread_count--;
    wakes_on_thread_end(thread);
    own_sites_end_awaiting(thread);
    passage_abandon(&thread->passage, process->sites);
    own_sites_set(tracees, thread, &(struct own_sites){0});
    ledger_strike(tracees->ledger, thread->hardware.line);
    cpu_wait_deinit(&thread->cpu_wait);
    free(registry_remove(&tracees->threads, thread->tid));
    if (process->thread_count)
        return;
    notice.kind = NOTICE_PROCESS_ENDED;
    if (process->is_announced)
        channel_send(tracees->channel, &notice);
    if (death == DEATH_SIGNAL && process->role == ROLE_FOLLOWED) {
        sites_release(tracees->last_ended_sites);
        tracees->last_ended_sites = sites_retain(process->sites);
    }
    sites_release(process->sites);
    free(process->cloning.offsets);
    free(registry_remove(&tracees->processes, process->pid));
}

struct thread *tracees_thread(const struct tracees *tracees, uint64_t reference)
{
    struct thread *thread = registry_find(&tracees->threads, id_in(reference));
    return thread && thread->reference == reference ? thread : NULL;
}

struct process *tracees_process(const struct tracees *tracees, uint64_t reference)
{
    struct process *process = registry_find(&tracees->processes, id_in(reference));
    return process && process->reference == reference ? process : NULL;
}

bool thread_is_held(const struct thread *thread)
{
    return thread->state == THREAD_HELD || thread->reading.state != NOT_READ;
}

struct notice notice_of(const struct thread *thread, enum notice_kind kind)
{
    const struct process *process = thread->process;
    return (struct notice){kind,
                           process->reference,
                           thread->reference,
                           process->pid,
                           thread->tid,
                           process->root,
                           monotonic_now(),
                           .signals = thread->signals,
                           .birth = process->birth,
                           .is_held = thread_is_held(thread),
                           .arch = process->arch};
}

void tracees_announce(struct tracees *tracees, struct thread *thread)
{
    struct process *process = thread->process;
    if (tracees->driver != DRIVER_PRESENT || process->role != ROLE_FOLLOWED ||
        thread->state == THREAD_UNBORN)
        return;
    if (!thread->is_announced) {
        struct notice notice = notice_of(thread, process->is_announced ? NOTICE_THREAD_STARTED
                                                                       : NOTICE_PROCESS_STARTED);
        notice.registers = thread->context.registers;
        channel_send(tracees->channel, &notice);
        thread->is_announced = process->is_announced = true;
    }
    bool is_suspended = thread->state == THREAD_SUSPENDED;
    if (is_suspended != thread->was_told_suspended) {
        struct notice notice =
            notice_of(thread, is_suspended ? NOTICE_SUSPENDED : NOTICE_CONTINUED);
        channel_send(tracees->channel, &notice);
        thread->was_told_suspended = is_suspended;
    }
}

void tracees_tell(struct tracees *tracees, const struct notice *notice)
{
    if (tracees->driver == DRIVER_PRESENT)
        channel_send(tracees->channel, notice);
}

struct notice notice_with_costs(const struct tracees *tracees, struct thread *thread,
                                enum notice_kind kind)
{
    struct notice notice = notice_of(thread, kind);
    notice.delays = thread->delays;
    double until_hit = kind == NOTICE_HIT
                           ? thread->last_stopped - tracees->latency - thread->following.resumed
                           : 0;
    notice.queueing = cpu_wait_take(&thread->cpu_wait, thread->tid, monotonic_now(), until_hit);
    notice.passes = thread->passes;
    thread->delays = thread->passes = 0;
    return notice;
}

void tracees_note_delay(struct tracees *tracees, struct thread *thread, double seconds)
{
    static const double worth_telling = 2e-3;
    thread->delays += seconds;
    if (thread->delays < worth_telling || !thread->is_announced)
        return;
    struct notice notice = notice_with_costs(tracees, thread, NOTICE_DELAYED);
    tracees_tell(tracees, &notice);
}
