/* Pausing one thread for a sample. */
#include <string.h>

#include "gdb/control.h"
#include "linux/process.h"
#include "target/state.h"

/* GDB's own interrupt sends a SIGINT that the program can see, or crashes when threads start. */
static bool send_stop(struct target *target, struct thread *thread)
{
    if (tgkill(target->shared->pid, thread->tid, SIGSTOP) != 0)
        return false;
    thread->sigstop_repeated |= thread->sigstop_sent;
    return thread->sigstop_sent = true;
}

void pause_send_spare_stop(struct target *target, struct thread *thread)
{
    send_stop(target, thread);
    thread->sigstop_repeated = true;
}

bool pause_claim_stop(struct target *target, struct thread *thread)
{
    bool was_expected = thread->sigstop_sent;
    thread->sigstop_sent = false;
    return was_expected || (thread->sigstop_repeated &&
                            !gdb_sigstop_is_foreign(target->gdb, thread->number, target->driver));
}

bool survives_stop_signal(pid_t tid, int signal)
{
    return process_has_signal(tid, "SigCgt", signal) || process_has_signal(tid, "SigIgn", signal);
}

bool target_pause(struct target *target, pid_t tid)
{
    struct thread *thread = thread_by_tid(target, tid);
    if (!thread)
        return false;
    if (tid < 0)
        return remote_pause(target, thread);
    /* A thread that is finishing a write stops by itself when that is done. */
    if (!repair_transfer_of(target, tid) && !send_stop(target, thread))
        return false;
    thread->pause_wanted = true;
    return true;
}

/* Anyone's SIGCONT cancels a pending stop. */
void target_insist_on_pause(struct target *target, pid_t tid)
{
    if (tid > 0 && !process_has_signal(tid, "SigPnd", SIGSTOP))
        target_pause(target, tid);
}

bool target_thread_status(struct target *target, pid_t tid, struct thread_status *status)
{
    if (tid > 0)
        return proc_thread_status(tid, status);
    const struct thread *thread = thread_by_tid(target, tid);
    *status = (struct thread_status){.state = 'R', .cpu_seconds = -1, .cpu = -1};
    if (thread)
        memcpy(status->name, thread->name, sizeof status->name);
    return thread != NULL;
}

bool target_inspect(struct target *target, pid_t tid, struct paused_thread *paused)
{
    struct thread *thread = thread_by_tid(target, tid);
    if (!thread || !repair_stop(target, thread, paused, thread->stop_is_harmless))
        return false;
    if (thread->in_call &&
        thread->call.frame_top - paused->registers.general[target->arch->sp] < SAME_STACK_DISTANCE)
        paused->return_address = thread->call.return_address;
    return !thread->in_call || calls_is_inside(target, thread, &paused->registers);
}

double target_resume(struct target *target, pid_t tid)
{
    struct thread *thread = thread_by_tid(target, tid);
    return thread ? resume_thread(target, thread) : monotonic_now();
}
