#include "engine/through_gdb.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/registry.h"
#include "engine/gdb_link.h"
#include "engine/gdb_sites.h"
#include "engine/gdb_stop.h"
#include "gdb/breakpoints.h"
#include "gdb/control.h"
#include "gdb/events.h"
#include "gdb/registers.h"
#include "gdb/symbols.h"
#include "linux/process.h"

enum { FIRST_TIMINGS = 3, HITS_PER_TIMING = 32, POLLS_TO_BE_SURE = 10 };
static const double detach_patience = 5;

struct thread {
    int number; /* GDB's */
    struct thread_ref reference;
    pid_t tid;
    char name[64];
    enum { RUNNING, PAUSING, HELD } state;
    struct stop_history history;
    struct {
        uint64_t address; /* 0 unless the thread is on its way to a stop that we are timing */
        double first_hit, resumed;
    } timing;
};

struct gdb_engine {
    struct engine engine;
    struct gdb *gdb;
    enum link link;
    pid_t pid;                  /* of a local program */
    struct process_ref process; /* 0 before a launched program's exec */
    struct gdb_processor processor;
    struct gdb_sites *sites;
    struct registry threads; /* by GDB's numbers */
    uint64_t births, hits;
    struct recent_times latency; /* of GDB, in telling of a stop */
    struct engine_event *events;
    size_t event_count, events_taken;
    size_t held_count; /* in all-stop mode; all go on when the last is resumed */
    bool is_interrupted, has_new_libraries;
    unsigned polls_since_end;
};

static struct gdb_engine *own(struct engine *engine)
{
    return (struct gdb_engine *)engine;
}

static struct thread *thread_of(const struct gdb_engine *self, struct thread_ref reference)
{
    struct thread *thread = registry_find(&self->threads, (uint32_t)reference.number);
    return thread && thread->reference.number == reference.number ? thread : NULL;
}

static struct engine_event *emit(struct gdb_engine *self, enum engine_event_kind kind,
                                 const struct thread *thread, double time)
{
    struct engine_event *event = APPEND(self->events, self->event_count);
    *event = (struct engine_event){kind,
                                   self->process,
                                   .pid = self->pid,
                                   .root = self->pid,
                                   .time = time,
                                   .arch = self->processor.arch,
                                   .ending = ENDED_UNSEEN};
    if (thread) {
        event->thread = thread->reference;
        event->tid = thread->tid;
        event->is_held = thread->state == HELD;
    }
    return event;
}

static struct thread *add_thread(struct gdb_engine *self, const struct gdb_thread *listed)
{
    struct thread *thread =
        registry_add(&self->threads, listed->number, xcalloc(1, sizeof *thread));
    *thread = (struct thread){listed->number, {++self->births << 32 | listed->number}, listed->tid};
    return thread;
}

/* A stub tells of new threads only when it is asked. */
static void meet_threads(struct gdb_engine *self, double time)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(self->gdb, &count);
    for (size_t i = 0; i < count && self->process.number; i++) {
        struct thread *thread = registry_find(&self->threads, listed[i].number);
        if (!thread) {
            thread = add_thread(self, &listed[i]);
            gdb_sites_mute_entries(self->sites, false);
            emit(self, ENGINE_THREAD_STARTED, thread, time);
        }
        memcpy(thread->name, listed[i].name, sizeof thread->name);
    }
}

static void end_thread(struct gdb_engine *self, struct thread *thread, double time)
{
    emit(self, ENGINE_THREAD_ENDED, thread, time);
    gdb_sites_set_own(self->sites, thread->number, &(struct thread_sites){0});
    free(registry_remove(&self->threads, thread->number));
}

static void end_process(struct gdb_engine *self, enum ending ending, double time)
{
    gdb_sites_remove_all(self->sites, true);
    REGISTRY_EACH (struct thread, thread, &self->threads)
        end_thread(self, thread, time);
    if (self->process.number)
        emit(self, ENGINE_PROCESS_ENDED, NULL, time)->ending = ending;
    self->process.number = 0;
}

static bool read_stop(struct gdb_engine *self, struct thread *thread, struct registers *registers)
{
    return gdb_stop_read(self->gdb, &self->processor, thread->number, self->pid ? thread->tid : 0,
                         &thread->history, registers);
}

static void repair(struct gdb_engine *self, struct thread *thread)
{
    read_stop(self, thread, &(struct registers){0});
}

static void let_run(struct gdb_engine *self, struct thread *thread)
{
    bool was_held = thread->state == HELD;
    thread->state = RUNNING;
    if (self->link == LINK_NON_STOP) {
        gdb_resume(self->gdb, thread->number);
    } else if (!was_held || --self->held_count == 0) {
        self->is_interrupted = false;
        gdb_resume_all(self->gdb);
    }
}

/* All threads are stopped. After an exec there is one, which is held until its sites are in. */
static bool begin_process(struct gdb_engine *self, const struct architecture *arch,
                          enum process_origin origin)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(self->gdb, &count);
    if (!count)
        return false;
    gdb_processor_init(&self->processor, self->gdb, listed->number, arch);
    self->process.number = ++self->births;
    struct thread *first = add_thread(self, listed);
    first->state = HELD;
    self->held_count = 1;
    emit(self, ENGINE_PROCESS_STARTED, first, monotonic_now())->origin = origin;
    meet_threads(self, monotonic_now());
    REGISTRY_EACH (struct thread, thread, &self->threads) {
        repair(self, thread);
        if (thread != first && self->link == LINK_NON_STOP)
            let_run(self, thread);
    }
    return true;
}

static void hold(struct gdb_engine *self, struct thread *thread, enum engine_event_kind kind,
                 double time)
{
    struct registers registers;
    const struct architecture *arch = self->processor.arch;
    read_stop(self, thread, &registers);
    /* The vector registers are a third of a pause, and no use in a system call. */
    if (arch && self->engine.can.shows_in_proc && (int)registers.general[arch->syscall_number] < 0)
        registers.has_vectors =
            gdb_read_vector_registers(self->gdb, thread->number, arch->vector_prefix,
                                      arch->vector_suffix, arch->vector_count, registers.vector);
    if (self->has_new_libraries && kind != ENGINE_LIBRARIES_CHANGED)
        emit(self, ENGINE_LIBRARIES_CHANGED, thread, time);
    self->has_new_libraries = false;
    thread->state = HELD;
    self->held_count++;
    emit(self, kind, thread, time)->registers = registers;
}

static void on_stop_of_all(struct gdb_engine *self, double time)
{
    meet_threads(self, time);
    REGISTRY_EACH (struct thread, thread, &self->threads)
        if (thread->state == PAUSING)
            hold(self, thread, ENGINE_PAUSED, time);
        else
            repair(self, thread);
    if (!self->held_count) {
        self->is_interrupted = false;
        gdb_resume_all(self->gdb);
    }
}

/* Now and then a thread is resumed into the breakpoint that it stands on: a call of no length,
 * which shows what must come off the times of the others. */
static void on_hit(struct gdb_engine *self, struct thread *thread, const struct gdb_event *hit)
{
    double time = hit->time;
    if (thread->timing.address == hit->address) {
        recent_times_add(&self->latency, time - thread->timing.resumed);
        time = thread->timing.first_hit;
    } else if ((self->latency.added < FIRST_TIMINGS || ++self->hits % HITS_PER_TIMING == 0) &&
               gdb_resume_at(self->gdb, thread->number, hit->address)) {
        thread->timing.address = hit->address;
        thread->timing.first_hit = time;
        thread->timing.resumed = monotonic_now();
        return;
    }
    thread->timing.address = 0;
    hold(self, thread, ENGINE_HIT, time - recent_times_quantile(&self->latency, 0.5));
}

static void on_stop(struct gdb_engine *self, const struct gdb_event *event)
{
    if (!registry_find(&self->threads, event->thread))
        meet_threads(self, event->time);
    struct thread *thread = registry_find(&self->threads, event->thread);
    if (event->kind == GDB_GOT_SIGTRAP) {
        gdb_resume_with_signal(self->gdb, event->thread, SIGTRAP);
    } else if (!thread) {
        gdb_resume(self->gdb, event->thread);
    } else if (thread->state == HELD) {
        return; /* this is the stop that we found it in as we connected */
    } else if (event->kind == GDB_BREAKPOINT_HIT &&
               !gdb_sites_absorb_hit(self->sites, event->breakpoint)) {
        on_hit(self, thread, event);
    } else if (thread->timing.address && thread->timing.address == event->address) {
        gdb_resume_at(self->gdb, thread->number, event->address);
    } else if (event->kind == GDB_LIBRARIES_CHANGED) {
        hold(self, thread, ENGINE_LIBRARIES_CHANGED, event->time);
    } else if (thread->state == PAUSING) {
        hold(self, thread, ENGINE_PAUSED, event->time);
    } else {
        repair(self, thread);
        let_run(self, thread);
    }
}

static void on_exec(struct gdb_engine *self, double time)
{
    end_process(self, ENDED_BY_EXEC, time);
    begin_process(self, process_architecture(self->pid), BY_EXEC);
}

/* A breakpoint by address may have no place in the next program, and GDB then reports no exec. */
static void on_failed_breakpoint(struct gdb_engine *self, double time)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(self->gdb, &count);
    const struct thread *known = count ? registry_find(&self->threads, listed->number) : NULL;
    if (self->pid && count == 1 && listed->is_stopped && !(known && known->state == HELD) &&
        !gdb_has_notices(self->gdb))
        on_exec(self, time);
}

static bool outlives_stub(pid_t pid)
{
    struct thread_status status;
    pid_t tid = process_living_thread(pid);
    return tid && proc_thread_status(tid, &status) && !status.is_dying;
}

static void on_end(struct gdb_engine *self, double time)
{
    end_process(self, ENDED_UNSEEN, time);
    self->link = LINK_NONE;
    if (gdb_is_lost(self->gdb)) {
        fail(&self->engine.failure, "%s", gdb_error(self->gdb));
    } else if (self->pid && outlives_stub(self->pid)) {
        fail(&self->engine.failure, "gdbserver has gone");
        kill(self->pid, SIGCONT); /* it pauses threads with SIGSTOP */
    }
    emit(self, self->engine.failure.message ? ENGINE_LOST : ENGINE_IDLE, NULL, time);
}

static void handle(struct gdb_engine *self, const struct gdb_event *event)
{
    struct thread *thread = registry_find(&self->threads, event->thread);
    switch (event->kind) {
    case GDB_THREAD_CREATED:
        if (self->link == LINK_NON_STOP && !thread)
            meet_threads(self, event->time);
        break;
    case GDB_THREAD_EXITED:
        if (thread)
            end_thread(self, thread, event->time);
        break;
    case GDB_PROCESS_EXITED:
        on_end(self, event->time);
        break;
    case GDB_LIBRARY_NOTICED:
        self->has_new_libraries = true;
        break;
    case GDB_BREAKPOINT_FAILED:
        on_failed_breakpoint(self, event->time);
        break;
    case GDB_EXECUTED:
        on_exec(self, event->time);
        break;
    case GDB_BREAKPOINT_HIT:
    case GDB_GOT_SIGTRAP:
    case GDB_LIBRARIES_CHANGED:
    case GDB_STOPPED:
        if (self->link == LINK_ALL_STOP)
            on_stop_of_all(self, event->time);
        else
            on_stop(self, event);
        break;
    }
}

static bool next_event(struct engine *engine, struct engine_event *event)
{
    struct gdb_engine *self = own(engine);
    if (self->events_taken == self->event_count)
        self->events_taken = self->event_count = 0;
    for (struct gdb_event next;
         !self->event_count && self->link && gdb_next_event(self->gdb, &next);)
        handle(self, &next);
    if (!self->event_count && self->link && gdb_is_lost(self->gdb))
        on_end(self, monotonic_now());
    if (self->event_count)
        *event = self->events[self->events_taken++];
    return self->event_count > 0;
}

static bool has_events(struct engine *engine)
{
    struct gdb_engine *self = own(engine);
    return self->events_taken < self->event_count ||
           (self->link && (gdb_has_notices(self->gdb) || gdb_is_lost(self->gdb)));
}

static int descriptor(struct engine *engine)
{
    return own(engine)->link ? gdb_descriptor(own(engine)->gdb) : -1;
}

/* gdbserver 13 aborts if an exec falls within its listing of the threads, so it is seldom asked. */
static bool may_have_new_threads(const struct gdb_engine *self)
{
    if (!self->pid || !self->process.number)
        return !self->pid;
    size_t count, known = 0;
    AUTO_FREE pid_t *living = process_threads(self->pid, &count);
    REGISTRY_EACH (const struct thread, thread, &self->threads)
        for (size_t i = 0; i < count; i++)
            known += living[i] == thread->tid;
    return known < count;
}

static void poll_threads(struct engine *engine)
{
    struct gdb_engine *self = own(engine);
    if (self->link == LINK_NON_STOP && may_have_new_threads(self))
        meet_threads(self, monotonic_now());
    /* GDB can miss the end of a process that is killed just as it is resumed. */
    bool is_over = self->link && self->pid && !process_living_thread(self->pid);
    self->polls_since_end = is_over ? self->polls_since_end + 1 : 0;
    if (self->polls_since_end == POLLS_TO_BE_SURE)
        on_end(self, monotonic_now());
}

static bool connect_locally(struct gdb_engine *self, pid_t pid, struct error *error)
{
    if (self->link)
        return fail(error, "--engine gdb takes one process. Attach to each in a run of its own.");
    self->pid = pid;
    gdb_delete_all_breakpoints(self->gdb);
    self->link = link_to_local(self->gdb, pid, error);
    gdb_forget_notices(self->gdb);
    return self->link && gdb_catch_exec(self->gdb);
}

static bool attach(struct engine *engine, pid_t pid, pid_t root, struct error *error)
{
    (void)root;
    if (process_is_stopped(pid))
        return fail(error, "process %d is stopped, and --engine gdb would wake it. Leave that out.",
                    pid);
    return connect_locally(own(engine), pid, error) &&
           (begin_process(own(engine), process_architecture(pid), BY_ATTACH) ||
            fail(error, "process %d ended as we attached.", pid));
}

static bool await_exec(struct engine *engine, pid_t pid, struct error *error)
{
    return connect_locally(own(engine), pid, error) &&
           (gdb_resume_all(own(engine)->gdb) ||
            fail(error, "GDB could not start the program: %s", gdb_error(own(engine)->gdb)));
}

static bool thread_status(struct engine *engine, struct thread_ref reference, pid_t tid,
                          struct thread_status *status)
{
    const struct thread *thread = thread_of(own(engine), reference);
    if (engine->can.shows_in_proc)
        return proc_thread_status(tid, status);
    *status = (struct thread_status){.state = 'R', .cpu_seconds = -1, .cpu = -1};
    if (thread)
        memcpy(status->name, thread->name, sizeof status->name);
    return thread != NULL;
}

static bool pause_thread(struct engine *engine, struct thread_ref reference)
{
    struct gdb_engine *self = own(engine);
    struct thread *thread = thread_of(self, reference);
    if (!thread || thread->state == HELD ||
        (!self->is_interrupted &&
         !gdb_interrupt(self->gdb, self->link == LINK_ALL_STOP ? 0 : thread->number)))
        return false;
    self->is_interrupted = self->link == LINK_ALL_STOP;
    thread->state = PAUSING;
    return true;
}

static struct resumption resume(struct engine *engine, struct thread_ref reference,
                                const struct thread_sites *sites)
{
    struct gdb_engine *self = own(engine);
    struct thread *thread = thread_of(self, reference);
    if (!thread || thread->state != HELD)
        return (struct resumption){NOT_HELD, monotonic_now()};
    bool has_sites = !sites || gdb_sites_set_own(self->sites, thread->number, sites);
    if (sites)
        gdb_sites_mute_entries(self->sites, sites->skips_entries && self->threads.count == 1);
    let_run(self, thread);
    return (struct resumption){has_sites ? RESUMED : RESUMED_WITHOUT_SITES, monotonic_now()};
}

static bool read_word(struct engine *engine, struct thread_ref reference, pid_t tid,
                      uint64_t address, unsigned size, uint64_t *word)
{
    const struct thread *thread = thread_of(own(engine), reference);
    if (engine->can.shows_in_proc)
        return proc_read_words(tid, address, size, word, 1);
    return thread && gdb_read_word(own(engine)->gdb, thread->number, address, size, word);
}

static bool is_current(struct engine *engine, struct process_ref process)
{
    return own(engine)->process.number == process.number;
}

static bool add_site(struct engine *engine, struct process_ref process, struct engine_site site)
{
    return !is_current(engine, process) || gdb_sites_add(own(engine)->sites, site);
}

static void remove_site(struct engine *engine, struct process_ref process, uint64_t address)
{
    if (is_current(engine, process))
        gdb_sites_remove(own(engine)->sites, address);
}

static void remove_all_sites(struct engine *engine, struct process_ref process)
{
    if (is_current(engine, process))
        gdb_sites_remove_all(own(engine)->sites, false);
}

/* The stub would stop the threads for a detach by itself, but not repair what that does. Returns
 * whether all have stopped. */
static bool stop_for_detach(struct gdb_engine *self, bool asks)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(self->gdb, &count);
    bool all_have_stopped = count || self->link != LINK_ALL_STOP; /* which lists none that run */
    for (size_t i = 0; i < count; i++) {
        all_have_stopped &= listed[i].is_stopped;
        if (!listed[i].is_stopped && self->link == LINK_NON_STOP)
            gdb_interrupt(self->gdb, listed[i].number);
    }
    if (self->link == LINK_ALL_STOP && asks && !all_have_stopped && !self->is_interrupted)
        gdb_interrupt(self->gdb, 0);
    for (struct gdb_event event; gdb_next_event(self->gdb, &event);) {
        if (event.kind == GDB_GOT_SIGTRAP && self->link == LINK_NON_STOP)
            all_have_stopped &= !gdb_resume_with_signal(self->gdb, event.thread, SIGTRAP);
        if (event.kind == GDB_PROCESS_EXITED)
            return true;
    }
    return all_have_stopped;
}

static void release(struct engine *engine)
{
    struct gdb_engine *self = own(engine);
    if (self->link) {
        gdb_sites_remove_all(self->sites, false);
        double end = monotonic_now() + detach_patience;
        for (bool is_first = true;
             !stop_for_detach(self, is_first) && !gdb_is_lost(self->gdb) && monotonic_now() < end;
             is_first = false)
            poll(&(struct pollfd){gdb_descriptor(self->gdb), POLLIN, 0}, 1, 20);
        meet_threads(self, end);
        REGISTRY_EACH (struct thread, thread, &self->threads)
            repair(self, thread);
        gdb_detach(self->gdb);
    }
    end_process(self, ENDED_UNSEEN, 0);
    self->link = LINK_NONE;
    self->events_taken = self->event_count = 0;
}

static void destroy(struct engine *engine)
{
    struct gdb_engine *self = own(engine);
    gdb_destroy(self->gdb);
    gdb_sites_destroy(self->sites);
    registry_deinit(&self->threads);
    free(self->events);
    free(self);
}

static void stop_at_libraries(struct engine *engine, bool stop)
{
    gdb_stop_at_libraries(own(engine)->gdb, stop && own(engine)->link == LINK_NON_STOP);
}

static struct gdb *controlling_gdb(struct engine *engine, struct thread_ref reference, int *number)
{
    const struct thread *thread = thread_of(own(engine), reference);
    if (number)
        *number = thread ? thread->number : 0;
    return engine->can.shows_in_proc ? NULL : own(engine)->gdb;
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
                                              .poll = poll_threads,
                                              .stop_at_libraries = stop_at_libraries,
                                              .gdb = controlling_gdb};

static struct gdb_engine *create(const struct gdb_settings *settings, struct error *error)
{
    struct gdb *gdb = gdb_start(settings, error);
    if (gdb && !gdb_prepare_for_control(gdb)) {
        fail(error, "GDB refused to be set up: %s. Try another with --gdb PATH.", gdb_error(gdb));
        gdb_kill(gdb);
        return NULL;
    }
    if (!gdb)
        return NULL;
    struct gdb_engine *self = xcalloc(1, sizeof *self);
    self->engine = (struct engine){&methods, {.has_slow_pauses = true}, gdb_pid(gdb)};
    self->gdb = gdb;
    self->sites = gdb_sites_create(gdb);
    return self;
}

struct engine *gdb_engine_create_local(const struct gdb_settings *settings, bool reads_in_place,
                                       struct error *error)
{
    struct gdb_settings own_settings = *settings;
    if (!reads_in_place) /* so no command of the user's can reach the program */
        own_settings.command_count = 0;
    struct gdb_engine *self = create(&own_settings, error);
    if (!self)
        return NULL;
    self->engine.can.shows_in_proc = self->engine.can.sets_sites = !reads_in_place;
    if (!reads_in_place) { /* other GDBs read the symbols, and this one need not wait for them */
        gdb_set_debug_directories(self->gdb, "");
        gdb_use_debuginfod(self->gdb, false);
    }
    return &self->engine;
}

struct engine *gdb_engine_create_remote(const struct gdb_settings *settings,
                                        const struct remote_target *remote, struct error *error)
{
    struct gdb_engine *self = create(settings, error);
    if (!self)
        return NULL;
    self->link = link_to_remote(self->gdb, remote, error);
    gdb_forget_notices(self->gdb);
    if (self->link &&
        !begin_process(self, file_architecture(remote->program, &(bool){0}), BY_ATTACH))
        fail(error, "%s has no program running. Start the stub with one, or attach it to one.",
             remote->stub);
    if (!self->process.number) {
        engine_destroy(&self->engine);
        return NULL;
    }
    self->engine.can.pauses_all = self->link == LINK_ALL_STOP;
    self->engine.can.sets_sites = self->link == LINK_NON_STOP && self->processor.arch;
    return &self->engine;
}
