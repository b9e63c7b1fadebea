#include "tracer/tracer.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "linux/cpu.h"
#include "linux/proc.h"
#include "tracer/cloning.h"
#include "tracer/family.h"
#include "tracer/leaving.h"
#include "tracer/own_sites.h"
#include "tracer/pausing.h"
#include "tracer/running.h"
#include "tracer/stops.h"

/* It has nothing of ours in it, so that a `pkill -9 midstride` leaves the tracer to clean up. */
static const char process_name[] = "stride-tracer";
/* While leaving: no stop tells of a main thread's exit, or of the end of a call that we wait for.
 */
static const double leaving_poll = 0.02;
static const double longest_attach = 0.1;
enum { ATTACH_POLL_NANOSECONDS = 50000 };

struct tracer {
    struct tracees tracees;
    struct stops *stops;
    int signals;
    pid_t pid;
    struct cpu_wait cpu_wait;
    unsigned attaches, attaches_when_idle;
};

static int resume(struct tracees *tracees, const struct request *request, double *time)
{
    struct thread *thread = tracees_thread(tracees, request->subject);
    if (!thread || !thread_is_held(thread))
        return ESRCH;
    bool has_sites =
        !request->changes_own_sites || own_sites_set(tracees, thread, &request->own_sites);
    /* A thread that has been killed has left its stop, and what the driver read of it is void. */
    bool is_alive = pause_has_held(thread);
    thread_end_hold(tracees, thread);
    *time = fmax(*time, tracees->last_resumed);
    return !is_alive ? ESRCH : has_sites ? 0 : EFAULT;
}

/* The driver sets no site before it has the answer. Stops are served meanwhile. */
static int attach(struct tracer *tracer, const struct request *request)
{
    int failure = family_attach(&tracer->tracees, request->pid, request->root);
    double end = monotonic_now() + longest_attach;
    for (bool is_last = failure; !is_last; stops_serve(tracer->stops, 0)) {
        is_last = monotonic_now() >= end;
        if (family_has_all_threads(&tracer->tracees, request->pid, is_last))
            break;
        nanosleep(&(struct timespec){0, ATTACH_POLL_NANOSECONDS}, NULL);
    }
    return failure;
}

static int answer(struct tracer *tracer, const struct request *request, double *time)
{
    struct tracees *tracees = &tracer->tracees;
    struct process *process = tracees_process(tracees, request->subject);
    struct thread *thread = tracees_thread(tracees, request->subject);
    switch (request->kind) {
    case REQUEST_ATTACH:
        tracer->attaches++;
        return attach(tracer, request);
    case REQUEST_AWAIT_EXEC:
        tracer->attaches++;
        return family_await_exec(tracees, request->pid);
    case REQUEST_ADD_SITE:
        if (!process)
            return ESRCH;
        if (sigtrap_prepare(tracees, process) &&
            sites_add_shared(process->sites, request->address, request->semaphore, request->role))
            return 0;
        return sites_have_lost_memory(process->sites) ? ESRCH : EFAULT;
    case REQUEST_RESUME:
        return resume(tracees, request, time);
    default:
        return thread && thread->state == THREAD_HELD ? cloning_make(tracees, thread) : ESRCH;
    }
}

static void remove_all_sites(struct tracees *tracees, struct process *process)
{
    sites_remove_all_shared(process->sites);
    if (!process->sigtrap.is_reset)
        process->sigtrap.action = TRAP_UNREAD;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->process == process)
            own_sites_set(tracees, thread, &(struct own_sites){0});
}

static void obey(struct tracer *tracer, const struct request *request)
{
    struct tracees *tracees = &tracer->tracees;
    struct process *process = tracees_process(tracees, request->subject);
    struct thread *thread = tracees_thread(tracees, request->subject);
    struct notice reply = {NOTICE_REPLY, .time = monotonic_now()};
    switch (request->kind) {
    case REQUEST_ATTACH:
    case REQUEST_AWAIT_EXEC:
    case REQUEST_ADD_SITE:
    case REQUEST_RESUME:
    case REQUEST_CLONE:
        reply.failure =
            tracees->driver == DRIVER_GONE ? ESRCH : answer(tracer, request, &reply.time);
        channel_send(tracees->channel, &reply);
        break;
    case REQUEST_PAUSE:
        if (thread)
            pause_request(tracees, thread);
        break;
    case REQUEST_WATCH_WAIT:
        if (thread)
            wakes_watch(thread, &request->wait);
        break;
    case REQUEST_REMOVE_SITE:
        if (process)
            sites_remove_shared(process->sites, request->address);
        break;
    case REQUEST_REMOVE_ALL_SITES:
        if (process)
            remove_all_sites(tracees, process);
        break;
    case REQUEST_KILL_CLONE:
        if (process && process->birth == BIRTH_CLONE)
            kill(process->pid, SIGKILL);
        break;
    case REQUEST_RELEASE:
        if (process)
            leave_process(tracees, process);
        break;
    case REQUEST_EXTEND_HOLDS:
        REGISTRY_EACH (struct thread, held, &tracees->threads)
            held->held_until = reply.time + TRACER_HOLD_LIMIT;
        break;
    case REQUEST_LAPSE:
        lapse_begin(tracees);
        break;
    case REQUEST_END_LAPSE:
        lapse_end(tracees);
        break;
    }
}

static void take_request(struct tracer *tracer)
{
    struct request request;
    enum channel_input input = channel_receive(tracer->tracees.channel, &request);
    if (input == CHANNEL_REQUEST)
        obey(tracer, &request);
    else if (input == CHANNEL_CLOSED)
        leave_all(&tracer->tracees);
}

static void take_signals(struct tracer *tracer)
{
    struct signalfd_siginfo taken[2];
    ssize_t size = read(tracer->signals, taken, sizeof taken);
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *taken; i++) {
        if (taken[i].ssi_signo != SIGTERM)
            continue;
        channel_send(tracer->tracees.channel,
                     &(struct notice){NOTICE_TERMINATED, .time = monotonic_now()});
        leave_all(&tracer->tracees);
    }
}

static void tell_if_idle(struct tracer *tracer)
{
    if (tracer->tracees.processes.count || tracer->attaches == tracer->attaches_when_idle)
        return;
    tracer->attaches_when_idle = tracer->attaches;
    channel_send(tracer->tracees.channel, &(struct notice){NOTICE_IDLE, .time = monotonic_now(),
                                                           .attaches = tracer->attaches});
}

/* Since the last time that this was asked. A stop that came meanwhile is that much older. */
static double own_wait_for_cpu(struct tracer *tracer)
{
    tracer->cpu_wait.resumes = UINT_MAX;
    return cpu_wait_take(&tracer->cpu_wait, tracer->pid, monotonic_now(), 0).after_stops;
}

static void serve_until_done(struct tracer *tracer)
{
    struct tracees *tracees = &tracer->tracees;
    for (bool has_more = false;;) {
        double now = monotonic_now();
        double next = lapse_keep_time(tracees, now);
        stops_serve_deferred(tracer->stops);
        next = fmin(next, stops_keep_time(tracer->stops, now));
        if (tracees->driver == DRIVER_GONE) {
            has_more = stops_serve(tracer->stops, 0);
            if (!has_more && !stops_are_waiting(tracer->stops) && leave_finish(tracees))
                return;
            next = fmin(next, now + leaving_poll);
        }
        tell_if_idle(tracer);
        struct pollfd ready[] = {{tracer->signals, POLLIN, 0}, channel_flush(tracees->channel)};
        double seconds = has_more ? 0 : fmin(fmax(0, next - now), 3600);
        struct timespec patience = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
        own_wait_for_cpu(tracer);
        ppoll(ready, COUNT_OF(ready), has_more || !isinf(next) ? &patience : NULL, NULL);
        if (ready[0].revents)
            take_signals(tracer);
        if (ready[0].revents || has_more)
            has_more = stops_serve(tracer->stops, own_wait_for_cpu(tracer));
        if (ready[1].revents & ~POLLOUT)
            take_request(tracer);
    }
}

static void take_own_name(void)
{
    char command[1 << 16];
    size_t length = proc_read_thread_file(getpid(), "cmdline", command, sizeof command);
    prctl(PR_SET_NAME, process_name);
    if (length)
        strncpy(program_invocation_name, process_name, length - 1);
}

static _Noreturn void be_tracer(struct tracer_options options, struct ledger *ledger, int socket)
{
    sigset_t all, heeded;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    sigemptyset(&heeded);
    sigaddset(&heeded, SIGCHLD);
    sigaddset(&heeded, SIGTERM);
    setsid();
    take_own_name();
    /* It may outlive the driver, and must then keep nobody's pipe open or folder busy. */
    dup2(socket, STDIN_FILENO);
    closefrom(STDOUT_FILENO);
    if (open("/dev/null", O_WRONLY) < 0 || dup(STDOUT_FILENO) < 0 || chdir("/") != 0)
        _exit(1);
    struct rlimit files;
    getrlimit(RLIMIT_NOFILE, &files);
    setrlimit(RLIMIT_NOFILE, &(struct rlimit){files.rlim_max, files.rlim_max});
    cpu_use_short_slice(0, true);
    struct tracer tracer = {{options, channel_create(STDIN_FILENO), ledger},
                            .signals = signalfd(-1, &heeded, SFD_NONBLOCK),
                            .pid = getpid()};
    tracer.stops = stops_create(&tracer.tracees);
    serve_until_done(&tracer);
    _exit(0);
}

pid_t tracer_start(struct tracer_options options, struct ledger *ledger, int *socket)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
        return -1;
    pid_t pid = fork();
    if (pid == 0)
        be_tracer(options, ledger, ends[1]);
    int reason = errno;
    close(ends[1]);
    if (pid < 0)
        close(ends[0]);
    *socket = ends[0];
    errno = reason;
    return pid;
}
