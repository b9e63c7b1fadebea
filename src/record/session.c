#include "record/session.h"

#include <math.h>
#include <stdlib.h>

#include "base/text.h"
#include "record/autosave.h"

enum { MOST_EVENTS_IN_A_ROW = 64 };
static const double review_interval = 0.1, orphan_patience = 0.5;

struct session {
    struct session_parts parts;
    struct engine *engine;
    struct session_hooks hooks;
    pid_t first_pid;
    double began, run_began, next_review;
    struct autosave autosave;
    bool has_processes, told_of_orphans;
    struct {
        pid_t pid;
        enum { PROGRAM_RUNS, PROGRAM_SUSPENDED, PROGRAM_ENDED } state;
        double ended;
    } launched;
};

struct session *session_create(const struct session_parts *parts)
{
    struct session *session = xcalloc(1, sizeof *session);
    *session = (struct session){*parts, parts->toolkit->engine};
    return session;
}

unsigned session_destroy(struct session *session)
{
    autosave_await(&session->autosave);
    unsigned saves = session->autosave.count;
    free(session);
    return saves;
}

pid_t session_first_pid(const struct session *session)
{
    return session->first_pid;
}

double session_began(const struct session *session)
{
    return session->began;
}

double session_run_began(const struct session *session)
{
    return session->run_began;
}

static void end_recording(struct session *session, enum recording_end end)
{
    if (session->parts.facts->end == END_NOT_YET)
        session->parts.facts->end = end;
}

static void begin_run(struct session *session, pid_t pid, double now)
{
    session->run_began = now;
    if (!session->began) {
        session->began = now;
        session->first_pid = pid;
    }
    observer_begin_run(session->parts.observer, now);
    if (!session->parts.options->delay)
        observer_start_sampling(session->parts.observer, now);
}

static void on_unfollowed(struct session *session, const struct engine_event *event,
                          struct error *error)
{
    if (event->pid != session->launched.pid) {
        session->parts.facts->children_missed++;
        return;
    }
    session->launched.state = PROGRAM_ENDED;
    console_tell(session->parts.console, "the program cannot be traced, and goes on unsampled.");
    fail(error, "%s%s %s", session->run_began ? "the program that was started by " : "",
         session->parts.options->command[0],
         event->reason == UNFOLLOWED_FOREIGN ? "is for a processor that the tracer does not know. "
                                               "Start it yourself, and use `midstride attach`."
                                             : "may not be read, so the kernel lets nobody but "
                                               "root see its memory. Make it readable "
                                               "(chmod +r), or use sudo.");
    end_recording(session, END_BY_FAILURE);
}

static void handle(struct session *session, const struct engine_event *event, struct error *error)
{
    double resumed = observer_handle(session->parts.observer, event);
    bool is_launched = session->launched.pid && event->pid == session->launched.pid;
    switch (event->kind) {
    case ENGINE_PROCESS_STARTED:
        if (is_launched && !session->run_began)
            begin_run(session, event->pid, resumed);
        break;
    case ENGINE_PROCESS_ENDED:
        if (is_launched && event->ending != ENDED_BY_EXEC) {
            session->launched.state = PROGRAM_ENDED;
            session->launched.ended = event->time;
        }
        break;
    case ENGINE_SUSPENDED:
    case ENGINE_CONTINUED:
        if (is_launched)
            session->launched.state =
                event->kind == ENGINE_SUSPENDED ? PROGRAM_SUSPENDED : PROGRAM_RUNS;
        break;
    case ENGINE_FORKED:
        session->parts.facts->children_ran = true;
        break;
    case ENGINE_UNFOLLOWED:
        on_unfollowed(session, event, error);
        break;
    case ENGINE_IDLE:
        session->has_processes = false;
        break;
    case ENGINE_CLOSED:
        waiter_take_signals(session->parts.waiter);
        if (!waiter_ending_signal(session->parts.waiter))
            console_warn(session->parts.console,
                         "the tracer got SIGTERM, so sampling ended early.");
        end_recording(session, END_BY_SIGNAL);
        break;
    case ENGINE_LOST:
        fail(error, "%s, so sampling ended early%s", engine_failure(session->engine),
             session->engine->can.repairs_all
                 ? ", and its breakpoints were taken out of the program. Try again."
                 : ". Try again, or name another GDB with --gdb PATH.");
        end_recording(session, END_BY_FAILURE);
        break;
    default:
        break;
    }
}

void session_begin_attached(struct session *session, pid_t first_pid, struct error *error)
{
    double attached = engine_now(session->engine);
    session->has_processes = true;
    /* Once a site is in, later events can come without end. */
    for (struct engine_event event = {0}; event.time <= attached &&
                                          engine_has_events(session->engine) &&
                                          engine_next_event(session->engine, &event);)
        handle(session, &event, error);
    begin_run(session, first_pid, engine_now(session->engine));
}

static void end_if_due(struct session *session, double now, double end, struct error *error)
{
    const struct session_parts *parts = &session->parts;
    const char *refusal = observer_refusal(parts->observer);
    bool waits_for_program = session->launched.pid && session->launched.state != PROGRAM_ENDED;
    if (refusal) {
        fail(error, "%s", refusal);
        end_recording(session, END_BY_FAILURE);
    } else if (now >= end) {
        end_recording(session, END_OF_TIME);
    } else if (parts->options->calls && parts->profile->scope.calls >= parts->options->calls) {
        end_recording(session, END_WITH_ENOUGH);
    } else if (!waits_for_program && waiter_ending_signal(parts->waiter)) {
        end_recording(session, END_BY_SIGNAL);
    }
}

/* A program that we have started stops with us, and its sites can stay in. */
static void suspend_if_asked(struct session *session)
{
    bool has_program = session->launched.pid && session->launched.state != PROGRAM_ENDED;
    if (!waiter_is_to_suspend(session->parts.waiter) ||
        (has_program && session->launched.state != PROGRAM_SUSPENDED))
        return;
    if (!has_program)
        engine_stand_aside(session->engine);
    console_hide_progress(session->parts.console);
    waiter_suspend(session->parts.waiter);
}

static void show_progress(struct session *session)
{
    const struct session_parts *parts = &session->parts;
    size_t held = schedule_samples(&observer_stacks(parts->observer)->schedule);
    size_t wanted = parts->options->samples, calls = parts->facts->calls_seen;
    AUTO_TEXT struct text line = {0};
    if (parts->profile->scope.following == FOLLOWS_ALL)
        text_printf(&line, "%zu call%s, ", calls, plural(calls));
    if (wanted)
        text_printf(&line, "%zu of %zu samples, ", held < wanted ? held : wanted, wanted);
    else
        text_printf(&line, "%zu sample%s, ", held, plural(held));
    session->hooks.describe(session->hooks.context, &line);
    console_show_progress(parts->console, text_string(&line));
}

static void tell_of_orphans(struct session *session, double now)
{
    const struct record_options *options = session->parts.options;
    if (session->told_of_orphans || options->quiet || !session->launched.ended ||
        now < session->launched.ended + orphan_patience)
        return;
    session->told_of_orphans = true;
    console_tell(session->parts.console,
                 "%s has ended, but its children go on. Ctrl-C ends the sampling, and leaves them "
                 "running.",
                 options->command[0]);
}

static void review(struct session *session, double now)
{
    const struct session_parts *parts = &session->parts;
    session->next_review = now + review_interval;
    engine_poll(session->engine);
    reader_poll(parts->toolkit->reader);
    observer_review(parts->observer);
    observer_sum_up(parts->observer);
    if (session->hooks.review && session->hooks.review(session->hooks.context, session->began, now))
        end_recording(session, END_WITH_ENOUGH);
    show_progress(session);
    tell_of_orphans(session, now);
    autosave_if_due(&session->autosave,
                    &(struct autosave_source){parts->options, parts->hooks, parts->profile,
                                              parts->observer, parts->toolkit->finder,
                                              session->first_pid, session->began},
                    now);
}

/* Returns when it next has something to do. */
static double keep_time(struct session *session, double now, struct error *error)
{
    const struct record_options *options = session->parts.options;
    double start = session->run_began ? session->run_began + options->delay : INFINITY;
    double end =
        session->began && options->duration ? session->began + options->duration : INFINITY;
    end_if_due(session, now, end, error);
    suspend_if_asked(session);
    if (now >= start)
        observer_start_sampling(session->parts.observer, start);
    if (now >= session->next_review)
        review(session, now);
    return fmin(session->next_review, fmin(start > now ? start : INFINITY, end));
}

static bool goes_on(const struct session *session)
{
    return session->has_processes && session->parts.facts->end == END_NOT_YET;
}

static void take_a_turn(struct session *session, struct error *error)
{
    const struct session_parts *parts = &session->parts;
    /* Until the events are all in, we may be wrong about who is in scope. */
    struct engine_event event;
    int taken = 0;
    for (; taken < MOST_EVENTS_IN_A_ROW && goes_on(session) &&
           engine_next_event(session->engine, &event);
         taken++) {
        handle(session, &event, error);
        end_if_due(session, 0, INFINITY, error);
    }
    double next = keep_time(session, engine_now(session->engine), error);
    if (!goes_on(session))
        return;
    next = fmin(next, observer_look(parts->observer, waiter_ending_signal(parts->waiter)));
    if (engine_has_events(session->engine))
        waiter_take_signals(parts->waiter);
    else
        waiter_wait(parts->waiter, next, engine_descriptor(session->engine));
}

double session_follow(struct session *session, pid_t launched, struct session_hooks hooks,
                      struct error *error)
{
    const struct session_parts *parts = &session->parts;
    session->hooks = hooks;
    if (launched) {
        session->has_processes = true;
        session->run_began = 0;
        session->launched.pid = launched;
        session->launched.state = PROGRAM_RUNS;
        session->launched.ended = 0;
    }
    punctuality_set(parts->punctuality, true);
    while (goes_on(session))
        take_a_turn(session, error);
    double ended = engine_now(session->engine);
    size_t count;
    AUTO_FREE pid_t *left = observer_processes(parts->observer, &count);
    if (session->has_processes)
        engine_release(session->engine);
    for (size_t i = 0; launched && parts->facts->end == END_OF_TIME && i < count; i++)
        if (left[i] != launched)
            kill(left[i], SIGTERM);
    punctuality_set(parts->punctuality, false);
    observer_end_run(parts->observer, ended);
    observer_sum_up(parts->observer);
    return ended;
}
