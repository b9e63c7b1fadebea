#include "tracer/pausing.h"

#include "linux/proc.h"
#include "tracer/own_sites.h"
#include "tracer/running.h"

/* A timeout may be this late, rather than have the sample lack registers. */
static const double tolerable_lateness = 5e-3;
static const double between_looks = 500e-6;

void pause_report(struct tracees *tracees, struct thread *thread, enum notice_kind kind,
                  double time)
{
    struct context *context = &thread->context;
    thread_hold(thread);
    context_complete(context, thread->tid);
    thread->reading.thread_pointer = context->registers.general[context->arch->thread_pointer];
    struct notice notice = notice_with_costs(tracees, thread, kind);
    notice.time = time - tracees->latency;
    notice.registers = repair_true_registers(&thread->repair, thread->process->sites, context);
    notice.can_be_watched = true;
    notice.stops_to_come =
        thread->repair.state != REPAIR_NONE || thread->watch.is_open ||
        context_needs_following(context) ||
        (kind == NOTICE_PAUSED && following_decide(&thread->following, monotonic_now()));
    channel_send(tracees->channel, &notice);
}

/* That moment was spent on us, and is no sample of the program. */
static void report_miss(struct tracees *tracees, struct thread *thread)
{
    struct notice notice = notice_with_costs(tracees, thread, NOTICE_PAUSE_MISSED);
    thread->wants_pause = false;
    channel_send(tracees->channel, &notice);
}

void pause_on_stop(struct tracees *tracees, struct thread *thread, double time)
{
    if (thread->following.is_on && thread->following.exit_pc == context_pc(&thread->context) &&
        thread->repair.state == REPAIR_NONE) {
        report_miss(tracees, thread);
        thread_resume(tracees, thread, 0);
    } else {
        pause_report(tracees, thread, NOTICE_PAUSED, time);
    }
}

static void report_unstopped(struct tracees *tracees, struct thread *thread,
                             struct registers registers)
{
    const struct architecture *arch = thread->process->arch;
    if (!registers.general[arch->thread_pointer])
        registers.general[arch->thread_pointer] = thread->reading.thread_pointer;
    thread->wants_pause = false;
    thread->held_until = monotonic_now() + TRACER_HOLD_LIMIT;
    struct notice notice = notice_with_costs(tracees, thread, NOTICE_PAUSED);
    notice.is_unstopped = true;
    notice.can_be_watched = thread->reading.state == READ_IN_FOLLOWED_CALL;
    notice.registers = registers;
    channel_send(tracees->channel, &notice);
}

/* By a site at its call's return, which keeps its stack as it is for the driver. */
static bool is_guarded(const struct thread *thread)
{
    const struct site *guard = sites_find(thread->process->sites, thread->reading.awaited_at);
    return guard && guard->insertions == thread->reading.insertion && guard->line;
}

static void read_in_known_call(struct tracees *tracees, struct thread *thread)
{
    const struct architecture *arch = thread->context.arch;
    struct thread_status status;
    if (!proc_thread_status(thread->tid, &status) || status.state == 't' || status.is_dying) {
        report_miss(tracees, thread);
        return;
    }
    struct registers registers =
        repair_true_registers(&thread->repair, thread->process->sites, &thread->context);
    registers.general[arch->syscall_result] = status.state == 'R' ? 0 : RESTART_UNLESS_HANDLED;
    if (status.state == 'S' && !thread->following.is_delicate)
        thread->following.is_delicate = stop_effect_on(thread->tid, arch) == EFFECT_WRONG_RESULT;
    thread->reading.state =
        thread->following.place == IN_CALL ? READ_IN_FOLLOWED_CALL : READ_BY_PROC;
    report_unstopped(tracees, thread, registers);
}

/* The call's return is the first safe place to begin following the thread. */
static void read_by_proc(struct tracees *tracees, struct thread *thread, bool awaits_return)
{
    const struct architecture *arch = thread->process->arch;
    struct thread_position position;
    struct registers registers;
    thread->following.is_delicate |= awaits_return;
    if (awaits_return && sigtrap_is_at_default(tracees, thread) &&
        proc_thread_position(thread->tid, &position))
        own_sites_await_return(thread, position.pc);
    thread->reading.blocks = proc_thread_blocks(thread->tid);
    if (!syscall_read_blocked(thread->tid, arch, &registers)) {
        own_sites_end_awaiting(thread); /* its call may have returned before the site went in */
        report_miss(tracees, thread);
        return;
    }
    if (thread->reading.awaited_at != registers.general[arch->pc])
        own_sites_end_awaiting(thread);
    thread->context.arch = arch;
    thread->context.registers = registers;
    thread->reading.state = READ_BY_PROC;
    report_unstopped(tracees, thread, registers);
}

/* Any later wait began after the driver's last look, and so can be only one interval old. */
static bool may_have_waited_long(const struct thread *thread, double now)
{
    return !thread->following.has_been_on && now - thread->last_stopped > tolerable_lateness &&
           (!thread->reading.blocks || thread->reading.blocks == proc_thread_blocks(thread->tid));
}

void pause_request(struct tracees *tracees, struct thread *thread)
{
    double now = monotonic_now();
    thread->reading.look_again = 0;
    if (!thread_can_be_held(tracees, thread) || thread_is_held(thread) ||
        thread->state == THREAD_SUSPENDED)
        return;
    thread->wants_pause = thread->following.is_wanted = true;
    if (thread->wants_stop)
        return;
    if (thread->following.place == IN_CALL || is_guarded(thread)) {
        read_in_known_call(tracees, thread);
        return;
    }
    enum stop_effect effect = thread_stop_effect(thread);
    if (effect == EFFECT_UNKNOWN)
        thread->reading.look_again = now + between_looks;
    else if (effect == EFFECT_WRONG_RESULT ||
             (effect == EFFECT_LATE_TIMEOUT && may_have_waited_long(thread, now)))
        read_by_proc(tracees, thread, effect == EFFECT_WRONG_RESULT);
    else
        thread_interrupt(thread);
}

bool pause_has_held(const struct thread *thread)
{
    struct thread_status status;
    if (thread->reading.state == NOT_READ)
        return stop_still_holds(thread->tid);
    if (!proc_thread_status(thread->tid, &status) || status.is_dying)
        return false;
    return thread->reading.state == READ_IN_FOLLOWED_CALL || is_guarded(thread) ||
           (status.state != 'R' && proc_thread_blocks(thread->tid) == thread->reading.blocks);
}
