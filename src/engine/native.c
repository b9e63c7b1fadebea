#include "engine/native.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "linux/process.h"
#include "tracer/tracer.h"

enum { REPLY_PATIENCE_MS = 30000, STOP_CHECK_MS = 200, ATTACH_TRIES = 20 };
static const double leaving_patience = 2;

struct native {
    struct engine engine;
    int socket;
    pid_t tracer;
    struct ledger *ledger;
    pthread_t rescuer;
    atomic_bool tracer_outlives_us;
    enum { OPEN, BROKEN, CLOSED } state; /* a broken engine has yet to say so */
    unsigned attaches;
    struct notice *early; /* that came while we waited for a reply */
    size_t early_count, early_taken;
};

static struct native *native_of(struct engine *engine)
{
    return (struct native *)engine;
}

/* Each microsecond between the tracer's death and the undoing is one in which a breakpoint can kill
 * the program, so this has a thread to itself. After an orderly end, the ledger is empty. A tracer
 * that someone has stopped would hold each thread at its next signal or site, so we wake it. */
static void *rescue_if_tracer_dies(void *context)
{
    struct native *native = context;
    struct pollfd end[] = {{native->socket, POLLRDHUP, 0}};
    for (pid_t tracer = native->tracer; poll(end, 1, STOP_CHECK_MS) != 1;) {
        siginfo_t stop = {0};
        if (waitid(P_PID, tracer, &stop, WSTOPPED | WNOHANG) == 0 && stop.si_pid)
            kill(tracer, SIGCONT);
    }
    if (!native->tracer_outlives_us)
        ledger_undo_all(native->ledger);
    return NULL;
}

static void note_death(struct native *native)
{
    int status = 0;
    kill(native->tracer, SIGKILL);
    waitpid(native->tracer, &status, 0);
    pthread_join(native->rescuer, NULL);
    native->tracer = native->engine.helper = 0;
    native->state = BROKEN;
    if (native->engine.failure.message)
        return;
    if (WIFSIGNALED(status))
        fail(&native->engine.failure, "the tracer was killed by %s",
             signal_name(WTERMSIG(status)).text);
    else
        fail(&native->engine.failure, "the tracer exited with status %d", WEXITSTATUS(status));
}

static void release(struct engine *engine)
{
    struct native *native = native_of(engine);
    native->state = CLOSED;
    if (!native->tracer)
        return;
    shutdown(native->socket, SHUT_WR);
    if (!child_wait(native->tracer, leaving_patience, NULL)) {
        complain("the tracer (process %d) stays until a blocked thread can be let go unharmed.",
                 native->tracer);
        native->tracer_outlives_us = true;
        shutdown(native->socket, SHUT_RD);
    }
    pthread_join(native->rescuer, NULL);
    native->tracer = engine->helper = 0;
}

static void destroy(struct engine *engine)
{
    struct native *native = native_of(engine);
    close(native->socket);
    ledger_destroy(native->ledger);
    free(native->early);
    free(native);
}

static bool receive(struct native *native, struct notice *notice, bool waits)
{
    while (native->state == OPEN) {
        ssize_t size = recv(native->socket, notice, sizeof *notice, waits ? 0 : MSG_DONTWAIT);
        if (size == sizeof *notice)
            return true;
        if (size < 0 && (errno == EINTR || errno == ECONNRESET))
            continue;
        if (size < 0 && !waits)
            return false;
        if (size < 0)
            fail(&native->engine.failure, "the tracer did not answer");
        note_death(native);
    }
    return false;
}

static bool tell(struct native *native, struct request request)
{
    return native->state == OPEN &&
           send(native->socket, &request, sizeof request, MSG_NOSIGNAL) == sizeof request;
}

static struct notice ask(struct native *native, struct request request)
{
    struct notice notice;
    tell(native, request);
    while (receive(native, &notice, true)) {
        if (notice.kind == NOTICE_REPLY)
            return notice;
        *APPEND(native->early, native->early_count) = notice;
        if (notice.kind == NOTICE_TERMINATED)
            break;
    }
    return (struct notice){.failure = ESRCH, .time = monotonic_now()};
}

static bool attach(struct engine *engine, pid_t pid, pid_t root, struct error *error)
{
    struct native *native = native_of(engine);
    int failure = EPERM;
    /* An exec that is under way refuses us too. */
    for (int tries = 0; tries < ATTACH_TRIES && (failure == EPERM || failure == ESRCH); tries++) {
        if (tries && !process_check_attachable(pid, error))
            return false;
        native->attaches++;
        failure = ask(native, (struct request){REQUEST_ATTACH, .pid = pid, .root = root}).failure;
    }
    if (!failure)
        return true;
    AUTO_FREE char *reason = failure == EPERM ? process_explain_refusal(pid)
                             : failure == ENOEXEC
                                 ? xstrdup("its program may not be read, or is for a processor "
                                           "that needs --engine gdb")
                                 : xstrdup(strerror(failure));
    return fail(error, "cannot attach to %d: %s.", pid, reason);
}

static bool await_exec(struct engine *engine, pid_t pid, struct error *error)
{
    struct native *native = native_of(engine);
    native->attaches++;
    int failure = ask(native, (struct request){REQUEST_AWAIT_EXEC, .pid = pid}).failure;
    return !failure || fail(error, "cannot take control of the program: %s. %s",
                            native->state == OPEN ? strerror(failure) : "the tracer has gone",
                            process_launch_advice(pid));
}

static int descriptor(struct engine *engine)
{
    return native_of(engine)->state == OPEN ? native_of(engine)->socket : -1;
}

static bool has_events(struct engine *engine)
{
    struct native *native = native_of(engine);
    return native->state == BROKEN || (native->state == OPEN && native->early_count);
}

static bool next_notice(struct native *native, struct notice *notice)
{
    if (native->state == CLOSED || !native->early_count)
        return receive(native, notice, false);
    *notice = native->early[native->early_taken++];
    if (native->early_taken == native->early_count)
        native->early_taken = native->early_count = 0;
    return true;
}

static struct engine_event event_of(const struct notice *notice)
{
    static const enum engine_event_kind kinds[] = {[NOTICE_PROCESS_STARTED] =
                                                       ENGINE_PROCESS_STARTED,
                                                   [NOTICE_PROCESS_ENDED] = ENGINE_PROCESS_ENDED,
                                                   [NOTICE_THREAD_STARTED] = ENGINE_THREAD_STARTED,
                                                   [NOTICE_THREAD_ENDED] = ENGINE_THREAD_ENDED,
                                                   [NOTICE_SUSPENDED] = ENGINE_SUSPENDED,
                                                   [NOTICE_CONTINUED] = ENGINE_CONTINUED,
                                                   [NOTICE_PAUSED] = ENGINE_PAUSED,
                                                   [NOTICE_PAUSE_MISSED] = ENGINE_PAUSE_MISSED,
                                                   [NOTICE_HIT] = ENGINE_HIT,
                                                   [NOTICE_DELAYED] = ENGINE_DELAYED,
                                                   [NOTICE_WAIT_ENDED] = ENGINE_WAIT_ENDED,
                                                   [NOTICE_INTERRUPTED] = ENGINE_INTERRUPTED,
                                                   [NOTICE_FORKED] = ENGINE_FORKED,
                                                   [NOTICE_UNFOLLOWED] = ENGINE_UNFOLLOWED,
                                                   [NOTICE_LAPSED] = ENGINE_LAPSED,
                                                   [NOTICE_IDLE] = ENGINE_IDLE,
                                                   [NOTICE_TERMINATED] = ENGINE_CLOSED};
    static const enum process_origin origins[] = {[BIRTH_ATTACH] = BY_ATTACH,
                                                  [BIRTH_EXEC] = BY_EXEC,
                                                  [BIRTH_FORK] = BY_FORK,
                                                  [BIRTH_CLONE] = BY_CLONE};
    static const enum ending endings[] = {[DEATH_EXIT] = ENDED_BY_EXIT,
                                          [DEATH_SIGNAL] = ENDED_BY_SIGNAL,
                                          [DEATH_EXEC] = ENDED_BY_EXEC,
                                          [DEATH_RELEASE] = ENDED_UNSEEN};
    return (struct engine_event){kinds[notice->kind],
                                 {notice->process},
                                 {notice->thread},
                                 notice->pid,
                                 notice->tid,
                                 notice->root,
                                 notice->time,
                                 notice->resumed,
                                 notice->arch,
                                 origins[notice->birth],
                                 endings[notice->death],
                                 notice->failure == EMFILE    ? UNFOLLOWED_TOO_MANY
                                 : notice->failure == ENOEXEC ? UNFOLLOWED_FOREIGN
                                                              : UNFOLLOWED_UNREADABLE,
                                 notice->is_held,
                                 notice->is_unstopped,
                                 notice->delays,
                                 notice->registers,
                                 notice->signals,
                                 notice->stops_to_come,
                                 notice->queueing,
                                 notice->passes,
                                 notice->waker,
                                 notice->can_be_watched};
}

static bool next_event(struct engine *engine, struct engine_event *event)
{
    struct native *native = native_of(engine);
    for (struct notice notice; next_notice(native, &notice);) {
        if (notice.kind == NOTICE_REPLY ||
            (notice.kind == NOTICE_IDLE && notice.attaches != native->attaches))
            continue;
        /* Only now are all the notices from before the lapse behind us. */
        if (notice.kind == NOTICE_LAPSED)
            tell(native, (struct request){REQUEST_END_LAPSE});
        if (notice.kind == NOTICE_TERMINATED)
            release(engine);
        *event = event_of(&notice);
        return true;
    }
    if (native->state != BROKEN)
        return false;
    native->state = CLOSED;
    *event = (struct engine_event){ENGINE_LOST, .time = monotonic_now()};
    return true;
}

static bool thread_status(struct engine *engine, struct thread_ref thread, pid_t tid,
                          struct thread_status *status)
{
    (void)engine, (void)thread;
    return proc_thread_status(tid, status);
}

static bool pause_thread(struct engine *engine, struct thread_ref thread)
{
    return tell(native_of(engine), (struct request){REQUEST_PAUSE, thread.number});
}

static struct resumption resume(struct engine *engine, struct thread_ref thread,
                                const struct thread_sites *sites)
{
    struct request request = {REQUEST_RESUME, thread.number, .changes_own_sites = sites != NULL};
    if (sites)
        request.own_sites = (struct own_sites){{sites->return_address, sites->body},
                                               sites->last_sp,
                                               sites->returns_to_generated_code,
                                               sites->skips_entries,
                                               sites->is_in_scope,
                                               sites->stays_in_scope,
                                               sites->are_busy};
    struct notice reply = ask(native_of(engine), request);
    return (struct resumption){!reply.failure            ? RESUMED
                               : reply.failure == EFAULT ? RESUMED_WITHOUT_SITES
                                                         : NOT_HELD,
                               reply.time};
}

static bool read_word(struct engine *engine, struct thread_ref thread, pid_t tid, uint64_t address,
                      unsigned size, uint64_t *word)
{
    (void)engine, (void)thread;
    return proc_read_words(tid, address, size, word, 1);
}

static bool add_site(struct engine *engine, struct process_ref process, struct engine_site site)
{
    static const enum site_role roles[] = {[FOR_HITS] = SITE_PLAIN,
                                           [FOR_ENTRIES] = SITE_ENTRY,
                                           [FOR_SIGNAL_ACTIONS] = SITE_SIGNAL_ACTION,
                                           [FOR_SIGNAL_MASKS] = SITE_SIGNAL_MASK};
    struct request request = {REQUEST_ADD_SITE, process.number, .address = site.address,
                              .semaphore = site.semaphore, .role = roles[site.purpose]};
    return ask(native_of(engine), request).failure != EFAULT;
}

static void remove_site(struct engine *engine, struct process_ref process, uint64_t address)
{
    tell(native_of(engine),
         (struct request){REQUEST_REMOVE_SITE, process.number, .address = address});
}

static void remove_all_sites(struct engine *engine, struct process_ref process)
{
    tell(native_of(engine), (struct request){REQUEST_REMOVE_ALL_SITES, process.number});
}

static bool clone_process(struct engine *engine, struct thread_ref thread)
{
    return !ask(native_of(engine), (struct request){REQUEST_CLONE, thread.number}).failure;
}

static void kill_clone(struct engine *engine, struct process_ref process)
{
    tell(native_of(engine), (struct request){REQUEST_KILL_CLONE, process.number});
}

static void release_process(struct engine *engine, struct process_ref process)
{
    tell(native_of(engine), (struct request){REQUEST_RELEASE, process.number});
}

static void watch_wait(struct engine *engine, struct thread_ref thread,
                       const struct watched_wait *wait)
{
    tell(native_of(engine), (struct request){REQUEST_WATCH_WAIT, thread.number, .wait = *wait});
}

static void extend_holds(struct engine *engine)
{
    tell(native_of(engine), (struct request){REQUEST_EXTEND_HOLDS});
}

static void stand_aside(struct engine *engine)
{
    tell(native_of(engine), (struct request){REQUEST_LAPSE});
}

static const struct engine_methods methods = {.attach = attach,
                                              .await_exec = await_exec,
                                              .descriptor = descriptor,
                                              .next_event = next_event,
                                              .has_events = has_events,
                                              .thread_status = thread_status,
                                              .pause = pause_thread,
                                              .resume = resume,
                                              .read_word = read_word,
                                              .add_site = add_site,
                                              .remove_site = remove_site,
                                              .remove_all_sites = remove_all_sites,
                                              .release = release,
                                              .destroy = destroy,
                                              .watch_wait = watch_wait,
                                              .clone = clone_process,
                                              .kill_clone = kill_clone,
                                              .release_process = release_process,
                                              .extend_holds = extend_holds,
                                              .stand_aside = stand_aside};

struct engine *native_engine_create(struct native_options options, struct error *error)
{
    struct native *native = xcalloc(1, sizeof *native);
    struct tracer_options tracing = {options.follows_children,
                                     !getenv("MIDSTRIDE_NO_DEBUG_REGISTERS"),
                                     options.most_processes, options.following_share};
    native->ledger = ledger_create();
    native->tracer = tracer_start(tracing, native->ledger, &native->socket);
    if (native->tracer < 0) {
        fail(error, "cannot start the tracer: %s. Check `ulimit -u` and `ulimit -n`.",
             strerror(errno));
        ledger_destroy(native->ledger);
        free(native);
        return NULL;
    }
    struct timeval patience = {REPLY_PATIENCE_MS / 1000};
    setsockopt(native->socket, SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    setsockopt(native->socket, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
    native->engine = (struct engine){&methods,
                                     {.sets_sites = true,
                                      .follows_children = true,
                                      .clones = true,
                                      .repairs_all = true,
                                      .watches_waits = true,
                                      .shows_in_proc = true},
                                     native->tracer};
    allocated(pthread_create(&native->rescuer, NULL, rescue_if_tracer_dies, native) ? NULL
                                                                                    : native);
    return &native->engine;
}
