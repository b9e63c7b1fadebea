#include "record/run.h"

#include <errno.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "linux/process.h"
#include "record/launch.h"
#include "record/usage.h"

enum { RUNS_WITHOUT_A_CALL = 10, PROMPT_WAITS = 50 };

static bool is_out_of_time(const struct session_parts *parts, const struct session *session)
{
    return parts->options->duration && session_began(session) &&
           monotonic_now() >= session_began(session) + parts->options->duration;
}

/* The program outlives the sampling after --calls or -d, or if the engine was lost. */
static struct run reap(const struct session_parts *parts, const struct session *session, pid_t pid,
                       double ended)
{
    int status = 0;
    struct rusage usage = {0};
    bool was_told_to_end = false;
    for (int waits = 0; wait4(pid, &status, WNOHANG, &usage) == 0; waits += waits < PROMPT_WAITS) {
        if (!was_told_to_end && is_out_of_time(parts, session)) {
            was_told_to_end = kill(pid, SIGTERM) == 0;
            parts->facts->end = parts->facts->end == END_BY_FAILURE ? END_BY_FAILURE : END_OF_TIME;
        }
        if (waits == PROMPT_WAITS)
            console_hide_progress(parts->console);
        ended = monotonic_now();
        waiter_wait(parts->waiter, ended + (waits < PROMPT_WAITS ? 2e-4 : 0.01), -1);
        if (waiter_is_to_suspend(parts->waiter) && process_is_stopped(pid))
            waiter_suspend(parts->waiter);
    }
    double began = session_run_began(session);
    struct run run =
        run_from_usage(parts->profile, &(struct rusage){0}, &usage, began ? ended - began : 0);
    run.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    run.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    return run;
}

static void describe(void *context, struct text *line)
{
    const struct session_parts *parts = context;
    text_printf(line, parts->options->enough ? "run %zu" : "run %zu of %u",
                parts->profile->run_count + 1, parts->options->runs);
}

/* Returns the status. */
static int run_once(const struct session_parts *parts, struct session *session, struct error *error)
{
    struct launch launch;
    const struct scope *scope = &parts->profile->scope, before = *scope;
    if (!launch_hold(&launch, parts->options->command, waiter_relay(parts->waiter), error))
        return STATUS_OUR_FAILURE;
    if (!engine_await_exec(parts->toolkit->engine, launch.pid, error)) {
        launch_abandon(&launch);
        return STATUS_OUR_FAILURE;
    }
    launch_release(&launch);
    waiter_set_program(parts->waiter, launch.pid);
    double ended = session_follow(session, launch.pid,
                                  (struct session_hooks){(void *)parts, NULL, describe}, error);
    struct run run = reap(parts, session, launch.pid, ended);
    waiter_set_program(parts->waiter, 0);
    int failure = launch_finish(&launch, error);
    if (failure)
        return failure;
    if (scope->calls > before.calls) {
        run.calls = scope->calls - before.calls;
        run.call_seconds = scope->seconds - before.seconds;
    }
    *APPEND(parts->profile->runs, parts->profile->run_count) = run;
    return error->message                     ? STATUS_OUR_FAILURE
           : parts->facts->end == END_OF_TIME ? 0
           : run.signal                       ? 128 + run.signal
                                              : run.exit_code;
}

static bool prepare(const struct session_parts *parts, struct error *error)
{
    const char *command = parts->options->prepare;
    pid_t shell = fork();
    if (shell == 0) {
        signal_relay_restore(waiter_relay(parts->waiter));
        execl("/bin/sh", "sh", "-c", command, (char *)NULL);
        _exit(127);
    }
    if (shell < 0)
        return fail(error, "cannot start --prepare: %s", strerror(errno));
    int status;
    waiter_set_program(parts->waiter, shell);
    while (!child_wait(shell, 0.01, &status))
        waiter_take_signals(parts->waiter);
    waiter_set_program(parts->waiter, 0);
    return status == 0 ||
           fail(error,
                "--prepare '%s' failed with status %d before run %zu. Fix it, or end it with '|| "
                "true'.",
                command, WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                parts->profile->run_count + 1);
}

static int ending_signal(const struct session_parts *parts)
{
    waiter_take_signals(parts->waiter);
    return waiter_ending_signal(parts->waiter);
}

static bool wants_another_run(const struct session_parts *parts, const struct session *session,
                              int status)
{
    const struct record_options *options = parts->options;
    size_t runs = parts->profile->run_count;
    if (ending_signal(parts) || runs >= options->runs || parts->facts->end != END_NOT_YET ||
        is_out_of_time(parts, session) || (status && !options->keep_going) ||
        finder_first_unknown(parts->toolkit->finder) != SIZE_MAX)
        return false;
    if (!options->enough)
        return true;
    if (parts->profile->scope.method == SCOPE_BREAKPOINT && !parts->facts->calls_seen &&
        runs >= RUNS_WITHOUT_A_CALL)
        return false;
    return schedule_samples(&observer_stacks(parts->observer)->schedule) < options->enough;
}

static bool has_piped_input(void)
{
    struct stat status;
    int waiting = 0;
    return fstat(STDIN_FILENO, &status) == 0 && S_ISFIFO(status.st_mode) &&
           ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

int run_all(const struct session_parts *parts, struct session *session, struct error *error)
{
    const struct record_options *options = parts->options;
    off_t input_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
    if (options->runs > 1 && has_piped_input())
        console_warn(parts->console,
                     "standard input is a pipe, which cannot be rewound for each run. "
                     "Save it to a file, and redirect from that with <.");
    /* Under Yama, we may read the memory of a daemon only while it is our descendant. */
    if (options->children && process_yama_scope() == 1 && !process_may_trace_all())
        prctl(PR_SET_CHILD_SUBREAPER, 1);
    int status = 0;
    do {
        bool is_prepared = !options->prepare || prepare(parts, error);
        if (ending_signal(parts)) {
            error_deinit(error);
            parts->facts->died_of_interrupt = ending_signal(parts) == SIGINT;
            return status ? status : 128 + ending_signal(parts);
        }
        if (!is_prepared)
            return STATUS_OUR_FAILURE;
        if (input_start >= 0)
            lseek(STDIN_FILENO, input_start, SEEK_SET);
        int its_status = run_once(parts, session, error);
        status = status && !error->message ? status : its_status;
    } while (!error->message && wants_another_run(parts, session, status));
    const struct profile *profile = parts->profile;
    parts->facts->died_of_interrupt = ending_signal(parts) == SIGINT && profile->run_count &&
                                      profile->runs[profile->run_count - 1].signal == SIGINT;
    return status;
}
