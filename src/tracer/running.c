#include "tracer/running.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/ptrace.h>

#include "linux/syscall_state.h"
#include "tracer/own_sites.h"

void thread_interrupt(struct thread *thread)
{
    thread->wants_stop = true;
    ptrace(PTRACE_INTERRUPT, thread->tid, NULL, NULL);
}

bool thread_can_be_held(const struct tracees *tracees, const struct thread *thread)
{
    return tracees->driver == DRIVER_PRESENT && thread->process->role == ROLE_FOLLOWED &&
           !thread->process->is_leaving;
}

void thread_hold(struct thread *thread)
{
    thread->state = THREAD_HELD;
    thread->held_until = monotonic_now() + TRACER_HOLD_LIMIT;
    thread->wants_pause = thread->wants_stop = false;
}

static void detach(struct tracees *tracees, struct thread *thread, int signal)
{
    own_sites_update_hardware(tracees, thread);
    context_store(&thread->context, thread->tid);
    /* That fails for a thread that was just killed, whose end is then still reported to us. */
    if (ptrace(PTRACE_DETACH, thread->tid, NULL, (long)signal) == 0)
        tracees_remove_thread(tracees, thread, DEATH_RELEASE);
}

/* The kernel restarts a call by running its instruction again, and a site may lie on that. */
static void expect_restart(struct thread *thread)
{
    const struct context *context = &thread->context;
    uint64_t address = context_pc(context) - sizeof context->arch->syscall_instruction;
    if (sites_find(thread->process->sites, address) &&
        (thread->repair.state == REPAIR_CUT ||
         syscall_state_of(thread->tid, context->arch, &context->registers).will_wait_on))
        passage_expect_return(&thread->passage, thread->process->sites, context, address);
}

/* A guest that stays with us up to its exec is watched for one that would grant privilege. */
static enum __ptrace_request how_to_resume(struct thread *thread, bool follows_repair)
{
    const struct passage *passage = &thread->passage;
    if (passage->is_in_slot && passage->instruction.exit == SLOT_EXIT_BY_STEP)
        return PTRACE_SINGLESTEP;
    if (follows_repair || thread->process->awaits_privileged_exec ||
        (passage->is_in_slot && passage->instruction.exit == SLOT_EXIT_AT_SYSCALL))
        return PTRACE_SYSCALL;
    return PTRACE_CONT;
}

void thread_resume(struct tracees *tracees, struct thread *thread, int signal)
{
    struct process *process = thread->process;
    tracees->queued_count -= thread->state == THREAD_QUEUED;
    thread->state = thread->state == THREAD_IN_VFORK ? THREAD_IN_VFORK : THREAD_RUNNING;
    if (process->is_leaving && !repair_is_unfinished(&thread->repair)) {
        detach(tracees, thread, signal);
        return;
    }
    if (thread->stands_on_site && !passage_begin(&thread->passage, process->sites, thread->tid,
                                                 &thread->context, thread->wants_stop)) {
        thread->state = THREAD_QUEUED;
        tracees->queued_count++;
        return;
    }
    thread->stands_on_site = false;
    own_sites_update_hardware(tracees, thread);
    expect_restart(thread);
    enum __ptrace_request how =
        how_to_resume(thread, repair_before_resume(&thread->repair, thread->tid, &thread->context));
    thread->is_in_followed_call &= how == PTRACE_SYSCALL;
    context_store(&thread->context, thread->tid);
    /* Any stop takes the place of a pending interrupt. A thread in a slot stops by itself. */
    bool stops_in_slot = thread->passage.is_in_slot && !thread->passage.jumps_back;
    if (thread->wants_stop && !stops_in_slot)
        thread_interrupt(thread);
    tracees->last_resumed = monotonic_now() + (stops_in_slot ? tracees->latency : 0);
    ptrace(how, thread->tid, NULL, (long)signal);
}

void thread_end_hold(struct tracees *tracees, struct thread *thread)
{
    struct process *process = thread->process;
    if (process->cloning.clone) {
        if (registry_find(&tracees->processes, process->cloning.clone))
            kill(process->cloning.clone, SIGKILL);
        file_offsets_restore(process->pid, process->cloning.offsets, process->cloning.offset_count);
        process->cloning.clone = 0;
    }
    thread_resume(tracees, thread, 0);
}

void thread_suspend(struct tracees *tracees, struct thread *thread)
{
    thread->state = THREAD_SUSPENDED;
    thread->wants_pause = thread->wants_stop = false;
    context_store(&thread->context, thread->tid);
    ptrace(PTRACE_LISTEN, thread->tid, NULL, NULL);
    tracees_announce(tracees, thread);
}

void thread_proceed(struct thread *thread)
{
    context_store(&thread->context, thread->tid);
    ptrace(PTRACE_CONT, thread->tid, NULL, NULL);
}

void threads_resume_queued(struct tracees *tracees)
{
    if (!tracees->queued_count)
        return;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->state == THREAD_QUEUED)
            thread_resume(tracees, thread, 0);
}
