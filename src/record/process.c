#include <stdlib.h>
#include <sys/wait.h>

#include "base/text.h"
#include "linux/process.h"
#include "record/recorder.h"

bool traced_init(struct traced *process, struct recorder *recorder, struct error *error)
{
    return (process->gdb = capture_start_gdb(&recorder->options->capture, error)) &&
           (process->target = target_create(process->gdb, &recorder->target_options, error));
}

void traced_deinit(struct traced *process)
{
    target_destroy(process->target);
    gdb_destroy(process->gdb);
    layout_release(process->layout);
}

static double seconds_of(struct timeval time)
{
    return time.tv_sec + time.tv_usec / 1e6;
}

struct run run_between(const struct rusage *before, const struct rusage *after, double wall_seconds)
{
    long switches = after->ru_nvcsw + after->ru_nivcsw - before->ru_nvcsw - before->ru_nivcsw;
    return (struct run){.exit_code = -1,
                        .wall_seconds = wall_seconds,
                        .user_seconds = seconds_of(after->ru_utime) - seconds_of(before->ru_utime),
                        .system_seconds =
                            seconds_of(after->ru_stime) - seconds_of(before->ru_stime),
                        .max_rss_kb = after->ru_maxrss,
                        .minor_faults = after->ru_minflt - before->ru_minflt,
                        .major_faults = after->ru_majflt - before->ru_majflt,
                        .context_switches = switches > 0 ? switches : 0};
}

static bool has_ended(const struct recorder *recorder, pid_t pid)
{
    siginfo_t child = {0};
    if (recorder->options->pids)
        return !process_living_thread(pid);
    return waitid(P_PID, pid, &child, WEXITED | WNOHANG | WNOWAIT) != 0 || child.si_pid;
}

/* GDB cannot leave a process properly stopped. So we let go of one that is to stop, and take it up
 * again when it goes on. */
void traced_look_after(struct traced *process, struct recorder *recorder, double now)
{
    if (process->state != TRACED_AWAY || now < process->look_at)
        return;
    process->look_at = now + 0.02;
    AUTO_ERROR struct error error = {0};
    if (has_ended(recorder, process->pid) || recorder->has_enough) {
        process->state = TRACED_DONE;
    } else if (!process_is_stopped(process->pid) && !recorder->suspension) {
        process->state =
            target_attach(process->target, process->pid, &error) ? TRACED_SAMPLING : TRACED_DONE;
        if (process->state == TRACED_DONE && !has_ended(recorder, process->pid))
            recorder_warn_now(recorder, "sampling ended early: %s", error.message);
    }
}
