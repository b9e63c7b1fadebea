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
        if (thread->state == THREAD_HELD || thread->state == THREAD_QUEUED)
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
        if (thread->state != THREAD_HELD)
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
            thread_interrupt(thread);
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
    REGISTRY_EACH (struct thread, thread, &tracees->threads) {
        if (thread->passage.jumps_back && proc_thread_syscall(thread->tid) >= 0)
            passage_abandon(&thread->passage, thread->process->sites);
        if (thread->state != THREAD_UNBORN &&
            (thread->state == THREAD_SUSPENDED || thread->hardware.address ||
             thread->passage.jumps_back || may_have_met_site(thread)))
            thread_interrupt(thread);
    }
}

static bool still_needs_us(const struct thread *thread)
{
    struct thread_status status;
    bool awaits_stop = (thread->wants_stop && thread->state != THREAD_IN_VFORK) ||
                       (thread->repair.state == REPAIR_RESTART && !thread->is_in_followed_call);
    return (awaits_stop || thread->state == THREAD_UNBORN || thread->hardware.address ||
            thread->passage.is_in_slot || repair_is_unfinished(&thread->repair)) &&
           proc_thread_status(thread->tid, &status) && status.state != 'Z';
}

bool leave_finish(struct tracees *tracees)
{
    REGISTRY_EACH (const struct thread, thread, &tracees->threads)
        if (still_needs_us(thread))
            return false;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        tracees_remove_thread(tracees, thread, DEATH_RELEASE);
    return true;
}
