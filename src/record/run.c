#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "linux/process.h"
#include "record/recorder.h"

enum { RUNS_WITHOUT_A_CALL = 10, PROMPT_WAITS = 50 };

/* The program outlives the sampling after --calls, or if GDB was lost. */
static struct run reap(struct recorder *recorder, double ended)
{
    const struct record_options *options = recorder->options;
    pid_t pid = recorder->processes[0]->pid;
    int status = 0;
    struct rusage usage = {0};
    for (int waits = 0; wait4(pid, &status, WNOHANG, &usage) == 0; waits += waits < PROMPT_WAITS) {
        if (waits == PROMPT_WAITS)
            progress_hide(&recorder->progress);
        wait_until(recorder, (ended = monotonic_now()) + (waits < PROMPT_WAITS ? 2e-4 : 0.01));
        if (recorder->suspension && process_is_stopped(pid))
            raise(SIGSTOP);
        recorder->suspension = 0;
        if (options->duration && !recorder->out_of_time &&
            ended > recorder->began + options->duration)
            recorder->out_of_time = kill(pid, SIGTERM) == 0;
    }
    struct run run = run_between(&(struct rusage){0}, &usage,
                                 recorder->run_began ? ended - recorder->run_began : 0);
    run.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    run.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    run_add_origin(&run, recorder->profile);
    return run;
}

static bool run_once(struct recorder *recorder, struct error *error)
{
    struct traced *process = recorder->processes[0];
    recorder->run_began = 0;
    recorder->costs =
        (struct stop_costs){.function_has_timed_waits = recorder->costs.function_has_timed_waits};
    if (!target_launch(process->target, recorder->options->command, &recorder->signals, error)) {
        recorder->result.status = STATUS_OUR_FAILURE;
        return false;
    }
    process->pid = target_pid(process->target);
    process->state = TRACED_SAMPLING;
    struct run run = reap(recorder, follow_processes(recorder, error));
    int failure = target_launch_failure(process->target, error);
    if (failure)
        recorder->result.status = failure;
    else
        *APPEND(recorder->profile->runs, recorder->profile->run_count) = run;
    return !error->message;
}

static bool prepare(struct recorder *recorder, struct error *error)
{
    const char *command = recorder->options->prepare;
    pid_t shell = fork();
    if (shell == 0) {
        signal_relay_restore(&recorder->signals);
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    if (shell < 0)
        return fail(error, "cannot start --prepare: %s", strerror(errno));
    int status;
    while (!child_wait(shell, 0.01, &status))
        take_signals(recorder, shell);
    if (status == 0)
        return true;
    return fail(
        error,
        "--prepare '%s' failed with status %d before run %zu. Fix it, or end it with '|| true'.",
        command, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
        recorder->profile->run_count + 1);
}

static bool is_told_to_end(struct recorder *recorder)
{
    take_signals(recorder, 0);
    return recorder->ending_signal != 0;
}

static bool wants_another_run(struct recorder *recorder)
{
    const struct record_options *options = recorder->options;
    size_t runs = recorder->profile->run_count;
    if (runs >= options->runs || recorder->has_enough ||
        (options->duration && monotonic_now() >= recorder->began + options->duration) ||
        (recorder->result.status && !options->keep_going) ||
        recorder_unknown_function(recorder) != SIZE_MAX)
        return false;
    if (!options->enough)
        return true;
    if (recorder->judge)
        judge_collect(recorder->judge, true);
    if (recorder->profile->scope.method == SCOPE_BREAKPOINT && !recorder->calls_seen &&
        runs >= RUNS_WITHOUT_A_CALL)
        return false;
    return recorder->stacks.schedule.counts[ACCEPTED] < options->enough;
}

static void note_run(struct recorder *recorder)
{
    const struct run *run = &recorder->profile->runs[recorder->profile->run_count - 1];
    const struct scope *scope = &recorder->profile->scope;
    if (!recorder->result.status && !recorder->out_of_time)
        recorder->result.status = run->signal ? 128 + run->signal : run->exit_code;
    *APPEND(recorder->run_seconds, recorder->run_seconds_count) =
        scope->method == SCOPE_BREAKPOINT ? scope->seconds
                                          : schedule_clock(&recorder->stacks.schedule);
}

static bool has_piped_input(void)
{
    struct stat status;
    int waiting = 0;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISFIFO(status.st_mode) &&
           ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

void run_all(struct recorder *recorder, struct error *error)
{
    const struct record_options *options = recorder->options;
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    if (options->runs > 1 && has_piped_input())
        recorder_warn_now(recorder,
                          "standard input is a pipe, which cannot be rewound for each run. "
                          "Save it to a file, and redirect from that with <.");
    /* Under Yama, a daemon must stay our descendant for us to take hold of it. */
    if (options->children && handover_needs_invitation())
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    do {
        bool prepared = !options->prepare || prepare(recorder, error);
        if (is_told_to_end(recorder)) {
            error_deinit(error);
            if (!recorder->result.status)
                recorder->result.status = 128 + recorder->ending_signal;
            return;
        }
        if (!prepared) {
            recorder->result.status = STATUS_OUR_FAILURE;
            return;
        }
        if (input_start >= 0)
            lseek(STDIN_FILENO, input_start, SEEK_SET);
        if (!run_once(recorder, error))
            return;
        note_run(recorder);
    } while (!is_told_to_end(recorder) && wants_another_run(recorder));
}
