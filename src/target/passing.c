/* A signal of the program's own that stops a thread during an attach or a detach must still reach
 * it. */
#include "gdb/control.h"
#include "linux/process.h"
#include "target/state.h"

/* It is to stop again before it can raise the next. */
static bool deliver(struct target *target, int number, int signal)
{
    struct thread *thread = thread_by_number(target, number);
    if (thread) {
        pause_send_spare_stop(target, thread);
        thread->is_stopped = false;
    }
    return gdb_resume_with_signal(target->gdb, number, signal);
}

bool passing_handle_stop(struct target *target, const struct gdb_event *event)
{
    struct shared *shared = target->shared;
    struct thread *thread = thread_by_number(target, event->thread);
    switch (event->kind) {
    case GDB_STOPPED: /* GDB takes a SIGTRAP that comes just as it attaches for its own doing. */
        return shared->is_attaching && process_has_signal(shared->pid, "SigCgt", SIGTRAP) &&
               gdb_kernel_signal(target->gdb, event->thread) == SIGTRAP &&
               deliver(target, event->thread, SIGTRAP);
    case GDB_GOT_SIGTRAP:
        return deliver(target, event->thread, SIGTRAP);
    case GDB_GOT_JOB_STOP:
        if (survives_stop_signal(shared->pid, event->signal))
            return deliver(target, event->thread, event->signal);
        shared->owed_signal = event->signal;
        return false;
    case GDB_GOT_SIGSTOP:
        if (thread && thread->sigstop_sent)
            thread->sigstop_sent = false;
        else if (gdb_sigstop_is_foreign(target->gdb, event->thread, target->driver))
            shared->owed_signal = SIGSTOP;
        return false;
    default:
        return false;
    }
}

void passing_send_owed_signal(struct target *target, pid_t pid)
{
    if (target->shared->owed_signal && !process_has_signal(pid, "ShdPnd", SIGCONT))
        kill(pid, target->shared->owed_signal);
    target->shared->owed_signal = 0;
}

bool passing_take_events(struct target *target)
{
    bool resumed = false;
    for (struct gdb_event event; gdb_next_event(target->gdb, &event);)
        resumed |= passing_handle_stop(target, &event);
    return resumed;
}
