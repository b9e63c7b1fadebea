/* A program behind gdbserver or another stub. Its threads go by the negatives of their ids there,
 * so that none can be taken for a process of this machine. */
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "gdb/breakpoints.h"
#include "gdb/control.h"
#include "target/state.h"

enum { LONGEST_QUOTE = 300 };
static const double detach_patience = 5;

static bool is_all_stop(const struct target *target)
{
    return target->shared->link == LINK_ALL_STOP;
}

static void meet_threads(struct target *target, double time)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(target->gdb, &count);
    for (size_t i = 0; i < count; i++) {
        struct thread *thread = thread_by_number(target, listed[i].number);
        if (!thread) {
            thread = add_thread(target, listed[i].number, -listed[i].tid);
            calls_thread_started(target);
            target_emit(target, TARGET_THREAD_STARTED, thread->tid, time, time);
        }
        memcpy(thread->name, listed[i].name, sizeof thread->name);
    }
}

static bool connect_stub(struct target *target, const char *stub, enum link link)
{
    target->shared->link = link;
    if (gdb_connect(target->gdb, stub, link == LINK_ALL_STOP))
        return true;
    target->shared->link = LINK_LOCAL;
    return false;
}

/* What the stub itself said comes first, and GDB's own error last. */
static bool explain_failure(struct target *target, const char *stub, struct error *error)
{
    const char *said = gdb_logged(target->gdb), *reason = gdb_error(target->gdb);
    const char *own = *reason ? strstr(said, reason) : NULL;
    if (strstr(reason, "'g' packet")) /* which goes on with all the registers in hex */
        return fail(error,
                    "cannot connect to %s: GDB does not understand its registers. Check that the "
                    "program is for that processor, and name a GDB that knows it and has XML "
                    "support, such as --gdb gdb-multiarch.",
                    stub);
    AUTO_FREE char *words =
        xstrndup(said, MIN(own ? (size_t)(own - said) : strlen(said), LONGEST_QUOTE));
    for (char *newline = words; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    return fail(
        error, "cannot connect to %s: %s%s Check that the stub starts, or is waiting there.%s",
        stub, words, reason,
        strchr(stub, '|')
            ? ""
            : " One that takes a single connection and has no non-stop mode needs --all-stop.");
}

bool target_connect(struct target *target, const struct remote_options *remote, struct error *error)
{
    if (!symbols_before_connecting(target, remote->program))
        return fail(error, "GDB cannot read %s: %s Name this machine's copy of the program.",
                    remote->program, gdb_error(target->gdb));
    if (!connect_stub(target, remote->stub, remote->all_stop ? LINK_ALL_STOP : LINK_NON_STOP) &&
        !(strstr(gdb_error(target->gdb), "non-stop") &&
          connect_stub(target, remote->stub, LINK_ALL_STOP)))
        return explain_failure(target, remote->stub, error);
    if (strstr(gdb_logged(target->gdb), "Build ID mismatch"))
        return fail(error,
                    "%s is not the program that the stub runs: their build ids differ. Name the "
                    "copy from the same build.",
                    remote->program);
    for (struct gdb_event stale; gdb_next_event(target->gdb, &stale);)
        ;
    target->ended = false;
    target->executed = true;
    struct target_event *started = target_emit(target, TARGET_STARTED, 0, 0, 0);
    size_t first = started - target->events;
    meet_threads(target, 0);
    if (!target->thread_count)
        return fail(error,
                    "%s has no program running. Start the stub with one, or attach it to one.",
                    remote->stub);
    begin_program(target, target->threads);
    symbols_read_libraries(target, target->threads->tid, true);
    gdb_resume_all(target->gdb);
    for (size_t i = first; i < target->event_count; i++)
        target->events[i].stopped = target->events[i].resumed = monotonic_now();
    return true;
}

bool target_stops_all_threads(const struct target *target)
{
    return is_all_stop(target);
}

void remote_look_for_threads(struct target *target)
{
    if (!is_all_stop(target))
        meet_threads(target, monotonic_now());
}

bool remote_pause(struct target *target, struct thread *thread)
{
    if (!target->is_interrupted &&
        !gdb_interrupt(target->gdb, is_all_stop(target) ? 0 : thread->number))
        return false;
    target->is_interrupted = is_all_stop(target);
    return thread->pause_wanted = true;
}

/* A breakpoint's stop absorbs an interrupt that was on its way. */
void remote_resume(struct target *target, const struct thread *thread)
{
    if (!is_all_stop(target)) {
        gdb_resume(target->gdb, thread->number);
        if (thread->pause_wanted)
            gdb_interrupt(target->gdb, thread->number);
    } else if (!target->threads_to_serve || --target->threads_to_serve == 0) {
        target->is_interrupted = false;
        gdb_resume_all(target->gdb);
    }
}

static void serve_all_threads(struct target *target, double stopped)
{
    meet_threads(target, stopped);
    for (struct thread *thread = target->threads; thread < target->threads + target->thread_count;
         thread++) {
        thread->stop_is_harmless = true;
        if (thread->pause_wanted) {
            target->threads_to_serve++;
            target_emit(target, TARGET_PAUSED, thread->tid, stopped, stopped);
        } else {
            repair_stop(target, thread, &(struct paused_thread){0}, true);
        }
        thread->pause_wanted = false;
    }
    if (!target->threads_to_serve)
        remote_resume(target, target->threads);
}

void remote_handle_stop(struct target *target, const struct gdb_event *event)
{
    if (is_all_stop(target)) {
        serve_all_threads(target, event->time);
        return;
    }
    if (!thread_by_number(target, event->thread))
        meet_threads(target, event->time);
    struct thread *thread = thread_by_number(target, event->thread);
    if (event->kind == GDB_GOT_SIGTRAP) {
        gdb_resume_with_signal(target->gdb, event->thread, SIGTRAP);
    } else if (!thread) {
        gdb_resume(target->gdb, event->thread);
    } else if (event->kind == GDB_BREAKPOINT_HIT) {
        calls_handle_hit(target, thread, event);
    } else if (thread->probe.address && thread->probe.address == event->address) {
        calls_probe(target, thread, event->address);
    } else if (thread->pause_wanted) {
        thread->pause_wanted = false;
        thread->stop_is_harmless = true;
        target_emit(target, TARGET_PAUSED, thread->tid, event->time, event->time);
    } else {
        repair_stop(target, thread, &(struct paused_thread){0}, true);
        target_emit(target, TARGET_DELAYED, thread->tid, event->time,
                    resume_thread(target, thread));
    }
}

/* In all-stop mode, GDB refuses while the program runs. */
void remote_detach(struct target *target)
{
    gdb_delete_all_breakpoints(target->gdb);
    double end = monotonic_now() + detach_patience;
    for (bool asked = target->is_interrupted; !gdb_detach(target->gdb) && is_all_stop(target) &&
                                              !gdb_is_lost(target->gdb) && monotonic_now() < end;
         asked = true) {
        if (!asked)
            gdb_interrupt(target->gdb, 0);
        poll(&(struct pollfd){gdb_descriptor(target->gdb), POLLIN, 0}, 1, 50);
    }
    target->shared->link = LINK_LOCAL;
}
