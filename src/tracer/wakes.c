#include "tracer/wakes.h"

#include <errno.h>
#include <linux/futex.h>
#include <math.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/ptrace.h>

#include "linux/process.h"
#include "tracer/tracees.h"

/* From a wake to the stop of the thread that it woke, on a machine that is busy. */
static const double longest_delay = 0.25;

static struct syscall_state call_of(const struct thread *thread)
{
    return syscall_state_of(thread->tid, thread->context.arch, &thread->context.registers);
}

static void end_watch(struct tracees *tracees, struct thread *thread, pid_t waker)
{
    struct notice notice = notice_of(thread, NOTICE_WAIT_ENDED);
    notice.waker = waker;
    thread->watch.is_open = false;
    tracees_tell(tracees, &notice);
}

void wakes_watch(struct thread *thread, const struct watched_wait *wait)
{
    struct thread_watch *watch = &thread->watch;
    bool is_in_call = thread->reading.state == READ_IN_FOLLOWED_CALL;
    if (!watch->is_open && !is_in_call && thread->state != THREAD_HELD)
        return;
    if (!watch->is_open)
        watch->since = is_in_call ? thread->following.entered : thread->last_stopped;
    watch->is_open = true;
    watch->wait = *wait;
}

void wakes_on_resume(struct thread *thread, bool follows_calls)
{
    if (follows_calls && !thread->watch.is_seen)
        thread->watch.seen_since = monotonic_now();
    thread->watch.is_seen = follows_calls;
}

void wakes_on_thread_end(const struct thread *thread)
{
    if (!thread->watch.is_seen || thread->watch.seen_since > monotonic_now() - longest_delay)
        thread->process->unseen_end = monotonic_now();
}

static void remember(struct wakes *wakes, struct wake wake)
{
    wakes->calls[wakes->count++ % COUNT_OF(wakes->calls)] = wake;
}

void wakes_on_entry(struct tracees *tracees, const struct thread *thread, double time)
{
    struct syscall_state call = call_of(thread);
    struct wake wake = {thread->process->pid, thread->tid, .time = time};
    if (call.number < 0)
        return;
    if (call.row->subject != ON_FUTEX) {
        wake.descriptor = (int)call.arguments[0];
        wake.sends = call.traits & SYSCALL_SENDS;
        if (call.traits & (SYSCALL_SENDS | SYSCALL_RECEIVES))
            remember(&tracees->wakes, wake);
        return;
    }
    int command = (int)call.arguments[1] & FUTEX_CMD_MASK;
    wake.futex = call.arguments[0];
    if (command != FUTEX_WAIT && command != FUTEX_WAIT_BITSET && command != FUTEX_LOCK_PI)
        remember(&tracees->wakes, wake);
    wake.futex = call.arguments[4];
    if (command == FUTEX_WAKE_OP)
        remember(&tracees->wakes, wake);
}

static bool could_end(const struct thread *thread, const struct wake *wake)
{
    const struct watched_wait *wait = &thread->watch.wait;
    if (wake->futex)
        return wake->futex == wait->futex && wake->pid == thread->process->pid;
    for (const struct open_end *end = wait->ends; end < wait->ends + MOST_WATCHED_ENDS; end++)
        if (end->pid == wake->pid && end->descriptor == wake->descriptor &&
            wake->sends == wait->awaits_input)
            return true;
    return false;
}

/* The latest since the wait began. `is_sure` is false if older ones have been forgotten. */
static const struct wake *find_wake(const struct wakes *wakes, const struct thread *thread,
                                    double time, bool *is_sure)
{
    size_t kept = MIN(wakes->count, COUNT_OF(wakes->calls));
    double oldest = fmax(thread->watch.since, time - 4 * longest_delay);
    *is_sure = kept == wakes->count;
    for (size_t i = 1; i <= kept; i++) {
        const struct wake *wake = &wakes->calls[(wakes->count - i) % COUNT_OF(wakes->calls)];
        if (wake->time < oldest) {
            *is_sure = true;
            break;
        }
        if (wake->tid != thread->tid && could_end(thread, wake))
            return wake;
    }
    return NULL;
}

static pid_t only_unseen_thread(const struct tracees *tracees, const struct thread *waiter,
                                double time)
{
    pid_t only = 0;
    if (waiter->process->unseen_end > time - longest_delay)
        return 0;
    REGISTRY_EACH (const struct thread, thread, &tracees->threads) {
        if (thread->process != waiter->process || thread == waiter ||
            (thread->watch.is_seen && thread->watch.seen_since < time - longest_delay))
            continue;
        if (only)
            return 0;
        only = thread->tid;
    }
    return only;
}

/* The result of a wait for a child is in the waiter's own PID namespace. */
static pid_t child_that_ended(const struct thread *thread, const struct syscall_state *call)
{
    unsigned word_size = thread->context.arch->word_size;
    uint64_t child = call->result;
    if (call->row->subject == ON_CHILD_BY_TYPE)
        proc_read_words(thread->tid, call->arguments[2] + 8 + word_size, sizeof(pid_t), &child, 1);
    return proc_namespace_ids(thread->tid, "NSpid", (pid_t[MOST_NAMESPACES]){0}) > 1 ? 0
                                                                                     : (pid_t)child;
}

static pid_t waker_of(const struct tracees *tracees, const struct thread *thread,
                      const struct syscall_state *call, double time)
{
    const struct watched_wait *wait = &thread->watch.wait;
    if (call->number < 0 || (call->result < 0 && !(wait->futex && call->result == -EAGAIN)))
        return 0;
    if (call->row->subject == ON_CHILD || call->row->subject == ON_CHILD_BY_TYPE)
        return child_that_ended(thread, call);
    if (wait->futex ? call->arguments[0] != wait->futex : call->result == 0)
        return 0;
    bool is_sure;
    const struct wake *wake = find_wake(&tracees->wakes, thread, time, &is_sure);
    if (wake)
        return wake->time > time - longest_delay ? wake->tid : 0;
    return is_sure && wait->futex && call->result == 0 && (call->arguments[1] & FUTEX_PRIVATE_FLAG)
               ? only_unseen_thread(tracees, thread, time)
               : 0;
}

void wakes_on_exit(struct tracees *tracees, struct thread *thread, double time)
{
    if (!thread->watch.is_open)
        return;
    struct syscall_state call = call_of(thread);
    if (!call.will_wait_on && thread->repair.state != REPAIR_CUT)
        end_watch(tracees, thread, waker_of(tracees, thread, &call, time));
}

/* A signal without a handler leaves the wait as it was. */
void wakes_on_signal(struct tracees *tracees, struct thread *thread, int signal)
{
    siginfo_t sent = {0};
    if (!thread->watch.is_open || !signal || !process_has_signal(thread->tid, "SigCgt", signal))
        return;
    if (signal == SIGCHLD && thread->watch.wait.awaits_sigchld)
        ptrace(PTRACE_GETSIGINFO, thread->tid, NULL, &sent);
    end_watch(tracees, thread, sent.si_pid);
}
