#include "tracer/seizure.h"

#include <errno.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/ptrace.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "base/alloc.h"
#include "linux/proc.h"

enum { PATIENCE_MICROSECONDS = 2000 };

static pid_t process_being_seized;

static bool peek(pid_t tid, siginfo_t *news)
{
    return waitid(P_PID, tid, news, WEXITED | WSTOPPED | WNOHANG | WNOWAIT | __WALL) == 0;
}

bool is_our_tracee(pid_t tid)
{
    return peek(tid, &(siginfo_t){0});
}

/* A seizure waits for an exec in progress, and the exec for us to reap the threads that it has
 * killed. The kernel restarts the call after any handler, so that is done in one, which only ever
 * interrupts ptrace. */
static void reap_dead_threads(int signal)
{
    (void)signal;
    int reason = errno;
    size_t count;
    AUTO_FREE pid_t *tids = proc_numbers_in(process_being_seized, "task", &count);
    for (size_t i = 0; i < count; i++) {
        siginfo_t news = {0};
        if (tids[i] != process_being_seized && peek(tids[i], &news) &&
            (news.si_code == CLD_EXITED || news.si_code == CLD_KILLED))
            waitpid(tids[i], NULL, WNOHANG | __WALL);
    }
    errno = reason;
}

static int seize_thread(pid_t tid, long options)
{
    sigset_t alarm;
    sigemptyset(&alarm);
    sigaddset(&alarm, SIGALRM);
    sigprocmask(SIG_UNBLOCK, &alarm, NULL);
    int failure = ptrace(PTRACE_SEIZE, tid, NULL, options) == 0 ? 0 : errno;
    sigprocmask(SIG_BLOCK, &alarm, NULL);
    return failure;
}

static bool is_kernel_worker(pid_t tid)
{
    struct thread_status status;
    return !is_our_tracee(tid) && proc_thread_status(tid, &status) && status.is_kernel_worker;
}

/* A thread that we have yet to reach may start another meanwhile. */
static void seize_others(pid_t pid, long options, pid_t **seized, size_t *count)
{
    for (size_t before = SIZE_MAX; before != *count;) {
        size_t listed;
        AUTO_FREE pid_t *tids = proc_numbers_in(pid, "task", &listed);
        before = *count;
        for (size_t i = 0; i < listed; i++)
            if (tids[i] != pid && !is_kernel_worker(tids[i]) && !seize_thread(tids[i], options))
                *APPEND(*seized, *count) = tids[i];
    }
}

static void begin_seizing(pid_t pid)
{
    static const struct timeval patience = {0, PATIENCE_MICROSECONDS};
    process_being_seized = pid;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = reap_dead_threads}, NULL);
    setitimer(ITIMER_REAL, &(struct itimerval){patience, patience}, NULL);
}

static void end_seizing(pid_t *tids, size_t *count)
{
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++)
        if (is_our_tracee(tids[i]))
            tids[kept++] = tids[i];
    *count = kept;
}

/* Or it may make an exec, and take the main thread's id without a word to us. */
int seize_process(pid_t pid, long options, pid_t **tids, size_t *count)
{
    int failure;
    begin_seizing(pid);
    do {
        *count = 0;
        if ((failure = seize_thread(pid, options)))
            break;
        *APPEND(*tids, *count) = pid;
        seize_others(pid, options, tids, count);
    } while (!is_our_tracee(pid));
    end_seizing(*tids, count);
    return failure ? failure : *count ? 0 : ESRCH;
}

void seize_latecomers(pid_t pid, long options, pid_t **tids, size_t *count)
{
    *count = 0;
    begin_seizing(pid);
    seize_others(pid, options, tids, count);
    end_seizing(*tids, count);
}
