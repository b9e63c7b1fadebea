#include "tracer/running.h"

#include <sys/ptrace.h>

#include "linux/proc.h"
#include "tracer/cloning.h"
#include "tracer/own_sites.h"

static const double proof_of_computing = 500e-6;
enum { MOST_TRIES = 20 };

void thread_interrupt(struct thread *thread)
{
    thread->wants_stop = true;
    ptrace(PTRACE_INTERRUPT, thread->tid, NULL, NULL);
}

/* A thread that mostly sleeps is, when it is runnable, often in the middle of a call. So a stop
 * waits until the thread has either blocked, or computed for a while. */
static bool may_have_just_woken(struct thread *thread)
{
    struct wait_to_stop *wait = &thread->wait_to_stop;
    double run_time = proc_thread_run_time(thread->tid); /* 0 on a kernel that keeps none */
    uint64_t blocks = proc_thread_blocks(thread->tid);
    if (!wait->tries || blocks != wait->blocks || !run_time)
        *wait = (struct wait_to_stop){wait->tries + 1, blocks, run_time};
    return wait->tries <= MOST_TRIES && run_time < wait->run_time + proof_of_computing;
}

/* To wait before every pause would bias the samples. */
static bool deserves_caution(const struct thread *thread)
{
    const struct following *following = &thread->following;
    bool was_there_before = !following->born && thread->process->birth != BIRTH_EXEC;
    if (was_there_before && !following->has_been_on)
        return true;
    return (following->is_delicate || !following->has_been_on) &&
           proc_thread_is_off_cpu(thread->tid);
}

enum stop_effect thread_stop_effect(struct thread *thread)
{
    const struct following *following = &thread->following;
    if (following->is_on && following->place == BETWEEN_CALLS)
        return EFFECT_NONE;
    enum stop_effect effect = stop_effect_on(thread->tid, thread->process->arch);
    if (effect == EFFECT_UNKNOWN && following->place == IN_CALL)
        return EFFECT_WRONG_RESULT; /* it is at work in the kernel, and will soon stop by itself */
    if (effect == EFFECT_UNKNOWN && deserves_caution(thread) && may_have_just_woken(thread))
        return EFFECT_UNKNOWN;
    thread->wait_to_stop.tries = 0;
    return effect == EFFECT_UNKNOWN ? EFFECT_NONE : effect;
}

bool thread_try_interrupt(struct thread *thread, enum stop_effect tolerable)
{
    if (!thread->wants_stop && thread_stop_effect(thread) <= tolerable)
        thread_interrupt(thread);
    return thread->wants_stop;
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
    sigtrap_before_resume(thread);
    context_store(&thread->context, thread->tid);
    /* That fails for a thread that was just killed, whose end is then still reported to us. */
    if (ptrace(PTRACE_DETACH, thread->tid, NULL, (long)signal) == 0)
        tracees_remove_thread(tracees, thread, DEATH_RELEASE);
}

void thread_expect_site(struct thread *thread, uint64_t address)
{
    passage_expect_return(&thread->passage, thread->process->sites, &thread->context, address);
}

/* The kernel restarts a call by running its instruction again, and a site may lie on that. */
static void expect_restart(struct thread *thread)
{
    const struct context *context = &thread->context;
    uint64_t address = context_pc(context) - context->arch->syscall_instruction.size;
    if (sites_find(thread->process->sites, address) &&
        (thread->repair.state == REPAIR_CUT ||
         syscall_state_of(thread->tid, context->arch, &context->registers).will_wait_on))
        thread_expect_site(thread, address);
}

/* A guest that stays with us up to its exec is watched for one that would grant privilege. */
static enum __ptrace_request how_to_resume(struct thread *thread)
{
    const struct passage *passage = &thread->passage;
    struct following *following = &thread->following;
    bool is_repairing = repair_before_resume(&thread->repair, thread->tid, &thread->context);
    following_note_hold(following, thread->last_stopped, monotonic_now());
    bool is_followed = following_decide(following, monotonic_now());
    if (passage->is_in_slot && passage->instruction.exit == SLOT_EXIT_BY_STEP)
        return PTRACE_SINGLESTEP;
    if (is_repairing || is_followed || thread->watch.is_open || following->is_shielded ||
        following->place == IN_SKIPPED_CALL || thread->process->awaits_privileged_exec ||
        context_needs_following(&thread->context) || thread->sigtrap.awaits_end_of_call ||
        (passage->is_in_slot && passage->instruction.exit == SLOT_EXIT_AT_SYSCALL))
        return PTRACE_SYSCALL;
    following->place = BETWEEN_CALLS;
    repair_lose_sight(&thread->repair);
    return PTRACE_CONT;
}

/* A detach would interrupt a call that is just beginning, which only an exec does not mind. */
static bool can_be_detached(const struct thread *thread)
{
    bool is_entering = thread->following.place == AT_ENTRY || thread->following.is_shielded;
    return (!is_entering || thread->process->awaits_privileged_exec) &&
           !repair_is_unfinished(&thread->repair) && !context_is_unfinished(&thread->context);
}

static bool begin_passage(struct thread *thread)
{
    struct sites *sites = thread->process->sites;
    struct site *site = sites_find(sites, context_pc(&thread->context));
    site = site && site->line ? site : own_sites_to_pass_in_register(thread);
    return !site || passage_begin(&thread->passage, sites, site, thread->tid, &thread->context,
                                  thread->wants_stop);
}

void thread_resume(struct tracees *tracees, struct thread *thread, int signal)
{
    struct process *process = thread->process;
    tracees->queued_count -= thread->state == THREAD_QUEUED;
    thread->state = thread->state == THREAD_IN_VFORK ? THREAD_IN_VFORK : THREAD_RUNNING;
    if (process->is_leaving && can_be_detached(thread)) {
        detach(tracees, thread, signal);
        return;
    }
    if (thread->stands_on_site && !begin_passage(thread)) {
        thread->state = THREAD_QUEUED;
        tracees->queued_count++;
        return;
    }
    thread->stands_on_site = false;
    own_sites_update_hardware(tracees, thread);
    expect_restart(thread);
    enum __ptrace_request how = how_to_resume(thread);
    wakes_on_resume(thread, how != PTRACE_CONT);
    thread->context.is_followed = how != PTRACE_CONT;
    if (thread->following.place == AT_ENTRY)
        thread->following.place = IN_CALL;
    context_store(&thread->context, thread->tid);
    /* Any stop takes the place of a pending interrupt. A thread in a slot stops by itself. */
    bool stops_in_slot = thread->passage.is_in_slot && !thread->passage.jumps_back;
    if (!stops_in_slot)
        sigtrap_before_resume(thread);
    if (thread->wants_stop && !stops_in_slot)
        thread_interrupt(thread);
    tracees->last_resumed = monotonic_now() + (stops_in_slot ? tracees->latency : 0);
    thread->following.resumed = monotonic_now();
    thread->cpu_wait.resumes++;
    ptrace(how, thread->tid, NULL, (long)signal);
}

void thread_end_hold(struct tracees *tracees, struct thread *thread)
{
    if (thread->reading.state != NOT_READ) {
        thread->reading.state = NOT_READ;
        return;
    }
    cloning_end(tracees, thread);
    thread_resume(tracees, thread, 0);
}

void thread_suspend(struct tracees *tracees, struct thread *thread)
{
    thread->state = THREAD_SUSPENDED;
    thread->wants_pause = thread->wants_stop = false;
    context_store(&thread->context, thread->tid);
    thread->context.is_followed = true;
    ptrace(PTRACE_LISTEN, thread->tid, NULL, NULL);
    tracees_announce(tracees, thread);
}

void thread_proceed(struct thread *thread)
{
    context_store(&thread->context, thread->tid);
    thread->context.is_followed = true;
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
