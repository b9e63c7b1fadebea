#include <stdlib.h>
#include <sys/utsname.h>
#include <sys/wait.h>

#include "base/text.h"
#include "linux/process.h"
#include "record/recorder.h"

bool traced_init(struct traced *process, const struct recorder *recorder, struct error *error)
{
    return (process->gdb = capture_start_gdb(&recorder->options->capture, error)) &&
           (process->target = target_create(process->gdb, &recorder->target_options, error));
}

void traced_destroy(struct traced *process)
{
    target_destroy(process->target);
    gdb_destroy(process->gdb);
    layout_release(process->layout);
    free(process);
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

void run_add_origin(struct run *run, struct profile *profile)
{
    static const char *const names[] = {"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK",
                                        "SLURM_PROCID"};
    struct utsname system;
    run->host = profile_intern(profile, uname(&system) == 0 ? system.nodename : NULL);
    for (size_t i = 0; i < COUNT_OF(names) && !run->rank; i++)
        run->rank = profile_intern(profile, getenv(names[i]));
}

static bool has_ended(const struct recorder *recorder, const struct traced *process)
{
    pid_t pid = process->pid;
    siginfo_t child = {0};
    if (is_attaching(recorder->options) || process->is_child)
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
    if (has_ended(recorder, process) || recorder->has_enough || process->is_copy) {
        process->state = TRACED_DONE;
    } else if (!process_is_stopped(process->pid) && !recorder->suspension) {
        process->state =
            target_attach(process->target, process->pid, &error) ? TRACED_SAMPLING : TRACED_DONE;
        if (process->state == TRACED_DONE && !has_ended(recorder, process))
            recorder_warn_now(recorder, "sampling ended early: %s", error.message);
    }
}
