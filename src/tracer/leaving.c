#include "tracer/leaving.h"

#include <math.h>
#include <signal.h>

#include "linux/proc.h"
#include "linux/process.h"
#include "tracer/running.h"

/* A clone is only ever to make its call, and must never run free. */
static void end_holds(struct tracees *tracees, const struct process *process)
{
    REGISTRY_EACH (struct thread, thread, &tracees->threads) {
        if (process && thread->process != process)
            continue;
        thread->wants_pause = false;
        if (thread->process->birth == BIRTH_CLONE)
            kill(thread->process->pid, SIGKILL);
        if (thread_is_held(thread) || thread->state == THREAD_QUEUED)
            thread_end_hold(tracees, thread);
    }
}

void lapse_begin(struct tracees *tracees)
{
    if (tracees->driver != DRIVER_PRESENT)
        return;
    tracees_tell(tracees, &(struct notice){NOTICE_LAPSED, .time = monotonic_now()});
    tracees->driver = DRIVER_AWAY;
    REGISTRY_EACH (struct process, process, &tracees->processes)
        sites_withdraw(process->sites, WITHDRAWN_FOR_LAPSE, true);
    end_holds(tracees, NULL);
}

void lapse_end(struct tracees *tracees)
{
    if (tracees->driver != DRIVER_AWAY)
        return;
    tracees->driver = DRIVER_PRESENT;
    REGISTRY_EACH (struct process, process, &tracees->processes)
        sites_withdraw(process->sites, WITHDRAWN_FOR_LAPSE, false);
    for (size_t i = 0; i < tracees->threads.count; i++)
        tracees_announce(tracees, registry_at(&tracees->threads, i));
}

/* A whole job can be stopped with the driver in it, and then holding a thread delays nothing. */
static bool is_to_be_stopped(const struct tracees *tracees, const struct process *process)
{
    REGISTRY_EACH (const struct thread, thread, &tracees->threads)
        if (thread->process == process && thread->state == THREAD_SUSPENDED)
            return true;
    return process_has_signal(process->pid, "ShdPnd", SIGSTOP);
}

double lapse_keep_time(struct tracees *tracees, double now)
{
    double next = INFINITY;
    REGISTRY_EACH (struct thread, thread, &tracees->threads) {
        if (!thread_is_held(thread))
            continue;
        if (now >= thread->held_until && is_to_be_stopped(tracees, thread->process))
            thread->held_until = now + TRACER_HOLD_LIMIT / 2;
        next = fmin(next, thread->held_until);
    }
    if (now < next && !channel_is_backed_up(tracees->channel))
        return next;
    lapse_begin(tracees);
    return INFINITY;
}

/* With the sites out, a thread that sleeps has no trap on its way to us. A fork in progress may
 * have copied them. */
static bool may_have_met_site(const struct thread *thread)
{
    struct thread_status status;
    if (!sites_were_ever_in(thread->process->sites) || thread->state == THREAD_IN_VFORK ||
        !proc_thread_status(thread->tid, &status))
        return false;
    if (status.state != 'D')
        return status.state != 'S' && status.state != 'Z';
    int call = proc_thread_syscall(thread->tid);
    return call < 0 ||
           (syscall_numbered(thread->process->arch->numbering, call)->traits & SYSCALL_FORKS);
}

static void begin_leaving(struct process *process)
{
    process->is_leaving = true;
    if (process->role == ROLE_FOLLOWED)
        sites_withdraw(process->sites, WITHDRAWN_FOR_GOOD, true);
}

void leave_process(struct tracees *tracees, struct process *process)
{
    begin_leaving(process);
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->process == process && thread->state != THREAD_HELD)
            thread_try_interrupt(thread, EFFECT_LATE_TIMEOUT);
    end_holds(tracees, process);
}

void leave_all(struct tracees *tracees)
{
    if (tracees->driver == DRIVER_GONE)
        return;
    tracees->driver = DRIVER_GONE;
    REGISTRY_EACH (struct process, process, &tracees->processes) {
        begin_leaving(process);
        sites_withdraw(process->sites, WITHDRAWN_FOR_GOOD, true);
    }
    end_holds(tracees, NULL);
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        thread->may_have_trap = true;
}

/* One that came during our exit would wake the thread, and nobody would repair its call. */
static bool gets_ignored_signals(const struct thread *thread)
{
    return thread->kinds_of_signal &&
           (thread->kinds_of_signal & ~proc_status_number(thread->tid, "SigCgt", 16));
}

/* Our exit lets go of the other threads without a stop. It would disturb a followed call only at
 * its entry, and a thread that is within one stops at its end first. */
static bool needs_stop(struct thread *thread)
{
    if (thread->passage.jumps_back && proc_thread_syscall(thread->tid) >= 0)
        passage_abandon(&thread->passage, thread->process->sites);
    thread->may_have_trap = thread->may_have_trap && may_have_met_site(thread);
    return thread->state == THREAD_SUSPENDED || thread->hardware.line ||
           thread->passage.jumps_back || thread->may_have_trap ||
           (thread->following.is_on && thread->following.place == BETWEEN_CALLS) ||
           (!repair_is_unfinished(&thread->repair) && gets_ignored_signals(thread));
}

static bool still_needs_us(struct thread *thread)
{
    struct thread_status status;
    bool is_to_stop = thread->state != THREAD_UNBORN && !thread->wants_stop && needs_stop(thread);
    if (is_to_stop)
        thread_try_interrupt(thread, EFFECT_LATE_TIMEOUT);
    bool awaits_stop =
        ((is_to_stop || thread->wants_stop) && thread->state != THREAD_IN_VFORK) ||
        (thread->repair.state == REPAIR_RESTART && thread->following.place == BETWEEN_CALLS);
    return (awaits_stop || thread->state == THREAD_UNBORN || thread->hardware.line ||
            thread->passage.is_in_slot || thread->following.is_shielded ||
            repair_is_unfinished(&thread->repair) || context_is_unfinished(&thread->context) ||
            sigtrap_needs_stop(thread->process)) &&
           proc_thread_status(thread->tid, &status) && status.state != 'Z';
}

bool leave_finish(struct tracees *tracees)
{
    bool is_needed = false;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        is_needed |= still_needs_us(thread);
    if (is_needed)
        return false;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        tracees_remove_thread(tracees, thread, DEATH_RELEASE);
    return true;
}
