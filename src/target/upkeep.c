/* What no event tells of, and so must be looked for. */
#include "base/child.h"
#include "gdb/control.h"
#include "linux/process.h"
#include "target/state.h"

enum { LOOKS_TO_BE_SURE = 10 };

/* The kernel discards an ignored signal unless the process is traced, and then it interrupts a
 * system call. */
void watch_ignored_signals(struct target *target, pid_t tid)
{
    uint64_t ignored = proc_status_number(tid, "SigIgn", 16) & ~target->watched_signals;
    target->watched_signals |= ignored;
    for (int signal = 1; signal <= SIGSYS; signal++)
        if ((ignored >> (signal - 1) & 1) && signal != SIGTRAP && !is_stop_signal(signal))
            gdb_stop_at_signal(target->gdb, signal);
}

void target_look_around(struct target *target)
{
    if (target->shared->link) {
        remote_look_for_threads(target);
        return;
    }
    struct thread_status status;
    pid_t pid = target->launch.pid;
    bool is_over =
        (!proc_thread_status(pid, &status) || status.state == 'Z') && !process_living_thread(pid);
    /* GDB misses the end of a process that is killed just as GDB resumes it. */
    target->looks_since_end = is_over && !target->ended ? target->looks_since_end + 1 : 0;
    if (target->looks_since_end == LOOKS_TO_BE_SURE)
        gdb_end_process(target->gdb);
    if (target->looks_since_end == 2 * LOOKS_TO_BE_SURE)
        end_run(target, monotonic_now());
    if (target->thread_count)
        watch_ignored_signals(target, target->threads->tid);
}
