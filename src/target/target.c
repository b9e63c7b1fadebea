#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "base/text.h"
#include "gdb/breakpoints.h"
#include "gdb/control.h"
#include "gdb/registers.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "target/state.h"

struct target *target_create(struct gdb *gdb, const struct target_options *options,
                             struct error *error)
{
    if (!gdb_prepare_for_control(gdb)) {
        fail(error, "GDB refused to be set up: %s. Try another with --gdb PATH.", gdb_error(gdb));
        return NULL;
    }
    struct target *target = xcalloc(1, sizeof *target);
    target->gdb = gdb;
    target->options = options;
    target->functions = xcalloc(options->function_count, sizeof *target->functions);
    void *shared = mmap(NULL, sizeof *target->shared, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    target->shared = allocated(shared == MAP_FAILED ? NULL : shared);
    target->ended = true;
    guardian_start(target);
    return target;
}

static void forget_events(struct target *target)
{
    while (target->event_count)
        free(target->events[--target->event_count].text);
    target->events_taken = 0;
}

void target_destroy(struct target *target)
{
    if (!target)
        return;
    detach_in_order(target);
    guardian_dismiss(target);
    munmap(target->shared, sizeof *target->shared);
    calls_forget_breakpoints(target);
    free(target->threads);
    forget_events(target);
    free(target->events);
    free(target->search.debug_directory);
    free(target->search.program);
    free(target->original.offsets);
    for (size_t i = 0; i < target->options->function_count; i++)
        free(target->functions[i].advice);
    free(target->functions);
    free(target);
}

struct target_event *target_emit(struct target *target, enum target_event_kind kind, pid_t tid,
                                 double stopped, double resumed)
{
    struct target_event *event = APPEND(target->events, target->event_count);
    *event = (struct target_event){kind, tid, stopped, resumed};
    return event;
}

struct thread *thread_by_number(struct target *target, int number)
{
    for (size_t i = 0; i < target->thread_count; i++)
        if (target->threads[i].number == number)
            return &target->threads[i];
    return NULL;
}

struct thread *thread_by_tid(struct target *target, pid_t tid)
{
    for (size_t i = 0; i < target->thread_count; i++)
        if (target->threads[i].tid == tid)
            return &target->threads[i];
    return NULL;
}

struct thread *add_thread(struct target *target, int number, pid_t tid)
{
    struct thread *thread = APPEND(target->threads, target->thread_count);
    thread->number = number;
    thread->tid = tid;
    return thread;
}

static void end_thread(struct target *target, struct thread *thread, double time)
{
    struct thread ended = *thread;
    *thread = target->threads[--target->thread_count];
    struct transfer *transfer = repair_transfer_of(target, ended.tid);
    if (transfer)
        transfer->tid = 0;
    calls_thread_ended(target, &ended, time);
    target_emit(target, TARGET_THREAD_ENDED, ended.tid, time, time);
}

static void end_all_threads(struct target *target, double time)
{
    while (target->thread_count)
        end_thread(target, &target->threads[target->thread_count - 1], time);
}

static const char *attach_advice(const char *reason)
{
    if (strstr(reason, "already traced"))
        return "Run midstride outside the other debugger or strace -f.";
    if (strstr(reason, "not permitted"))
        return "This system forbids ptrace: check that kernel.yama.ptrace_scope is 0 or 1, and "
               "give "
               "a container --cap-add=SYS_PTRACE.";
    return "Check that this GDB can debug programs here, or name another with --gdb PATH.";
}

bool target_launch(struct target *target, char *const command[], const struct signal_relay *signals,
                   struct error *error)
{
    for (struct gdb_event stale; gdb_next_event(target->gdb, &stale);)
        ;
    gdb_delete_all_breakpoints(target->gdb);
    calls_forget_breakpoints(target);
    target->executed = target->ended = target->out_of_patience = false;
    target->thread_count = 0;
    if (!launch_hold(&target->launch, command, signals, error))
        return false;
    symbols_before_attach(target);
    int thread = gdb_attach(target->gdb, target->launch.pid);
    if (thread)
        symbols_before_exec(target);
    if (!thread || !gdb_catch_exec(target->gdb) || !gdb_resume(target->gdb, thread)) {
        fail(error, "GDB could not take control of the program: %s. %s", gdb_error(target->gdb),
             attach_advice(gdb_error(target->gdb)));
        launch_abandon(&target->launch);
        return false;
    }
    target->shared->pid = target->launch.pid;
    launch_release(&target->launch);
    return true;
}

pid_t target_pid(const struct target *target)
{
    return target->launch.pid;
}

int target_launch_failure(struct target *target, struct error *error)
{
    return launch_finish(&target->launch, error);
}

static void learn_registers(struct target *target, int thread)
{
    if (target->arch &&
        !gdb_register_numbers(target->gdb, thread, target->arch->register_names,
                              target->arch->register_count, target->register_numbers))
        target->arch = NULL;
}

void learn_architecture(struct target *target, pid_t pid)
{
    size_t count;
    AUTO_FREE struct gdb_thread *threads = gdb_list_threads(target->gdb, &count);
    symbols_examine_executable(target, count ? threads->tid : pid);
    learn_registers(target, count ? threads->number : 1);
}

void begin_program(struct target *target, const struct thread *thread)
{
    gdb_delete_all_breakpoints(target->gdb);
    calls_forget_breakpoints(target);
    if (!target->shared->link)
        gdb_catch_exec(target->gdb);
    forks_watch(target);
    watch_ignored_signals(target, thread->tid);
    target->code_version++;
    target->stack_mark = proc_auxiliary(thread->tid, target->word_size, AT_RANDOM);
    learn_registers(target, thread->number);
    symbols_set_breakpoints(target);
}

static void on_exec(struct target *target, const struct gdb_event *event)
{
    /* A pending signal outlasts an exec. */
    bool sigstop_sent = process_has_signal(target->launch.pid, "SigPnd", SIGSTOP);
    end_all_threads(target, event->time);
    target->executed = true;
    struct thread *thread = add_thread(target, event->thread, target->launch.pid);
    thread->sigstop_sent = sigstop_sent;
    symbols_examine_executable(target, thread->tid);
    begin_program(target, thread);
    symbols_read_libraries(target, thread->tid, false);
    double resumed = resume_thread(target, thread);
    target_emit(target, TARGET_STARTED, thread->tid, event->time, resumed)->text =
        symbols_setuid_program(target);
    target_emit(target, TARGET_THREAD_STARTED, thread->tid, resumed, resumed);
}

/* A breakpoint by address has no place in the next program. */
static void on_failed_breakpoint(struct target *target, const struct gdb_event *event)
{
    size_t count;
    AUTO_FREE struct gdb_thread *threads = gdb_list_threads(target->gdb, &count);
    if (count == 1 && threads->is_stopped &&
        target->stack_mark != proc_auxiliary(threads->tid, target->word_size, AT_RANDOM))
        on_exec(target, &(struct gdb_event){GDB_EXECUTED, event->time, threads->number});
}

static struct thread *meet_thread(struct target *target, const struct gdb_event *event)
{
    struct thread *thread = thread_by_number(target, event->thread);
    pid_t tid = thread || !target->executed ? 0 : gdb_thread_tid(target->gdb, event->thread);
    if (!tid || thread_by_tid(target, tid))
        return thread;
    thread = add_thread(target, event->thread, tid);
    calls_thread_started(target);
    target_emit(target, TARGET_THREAD_STARTED, tid, event->time, monotonic_now());
    return thread;
}

/* GDB cannot stop a process for job control, so we let go of it and send the signal again. */
static void on_stop_signal(struct target *target, const struct thread *thread, int signal)
{
    if (survives_stop_signal(thread->tid, signal)) {
        gdb_resume_with_signal(target->gdb, thread->number, signal);
        return;
    }
    target->shared->owed_signal = signal;
    target_detach(target);
}

static void on_other_stop(struct target *target, struct thread *thread,
                          const struct gdb_event *event)
{
    bool is_ours = event->kind == GDB_GOT_SIGSTOP && pause_claim_stop(target, thread);
    thread->stop_is_harmless = is_ours || thread->sigstop_sent ||
                               (event->kind == GDB_GOT_SIGNAL &&
                                !process_has_signal(thread->tid, "SigCgt", event->signal));
    if (thread->pause_wanted &&
        (is_ours || (event->kind == GDB_STEPPED && !thread->sigstop_sent))) {
        thread->pause_wanted = false;
        target_emit(target, TARGET_PAUSED, thread->tid, event->time, event->time);
    } else if (is_ours && thread->probe.address && thread->probe.address == event->address) {
        calls_probe(target, thread, event->address);
    } else {
        if (event->kind == GDB_STOPPED)
            expressions_watch_entries(target);
        repair_stop(target, thread, &(struct paused_thread){0}, thread->stop_is_harmless);
        if (event->kind == GDB_GOT_JOB_STOP || (event->kind == GDB_GOT_SIGSTOP && !is_ours))
            on_stop_signal(target, thread, event->signal);
        else
            target_emit(target, TARGET_DELAYED, thread->tid, event->time,
                        resume_thread(target, thread));
    }
}

static void on_stop(struct target *target, const struct gdb_event *event)
{
    struct thread *thread = meet_thread(target, event);
    if (event->kind == GDB_GOT_SIGTRAP) {
        gdb_resume_with_signal(target->gdb, event->thread, SIGTRAP);
    } else if (!thread) {
        gdb_resume(target->gdb, event->thread);
    } else if (event->kind == GDB_BREAKPOINT_HIT &&
               event->breakpoint == target->search.program_start_breakpoint) {
        symbols_at_program_start(target);
        target_emit(target, TARGET_HELD, thread->tid, event->time, resume_thread(target, thread));
    } else if (event->kind == GDB_BREAKPOINT_HIT) {
        calls_handle_hit(target, thread, event);
    } else if (event->kind == GDB_FORKED) {
        forks_on_fork(target, thread, event);
    } else if (event->kind == GDB_VFORKED) { /* which GDB 13 could not go on from */
        target_detach(target);
    } else {
        on_other_stop(target, thread, event);
    }
}

void end_run(struct target *target, double time)
{
    if (gdb_is_lost(target->gdb))
        rescue(target);
    target->shared->pid = 0;
    target->shared->link = LINK_LOCAL;
    end_all_threads(target, time);
    target->ended = true;
    target_emit(target, TARGET_ENDED, target->launch.pid, time, time);
}

static void handle(struct target *target, const struct gdb_event *event)
{
    switch (event->kind) {
    case GDB_THREAD_CREATED:
        if (target->shared->link)
            remote_look_for_threads(target);
        else
            meet_thread(target, event);
        break;
    case GDB_CHILD_LET_GO:
    case GDB_VFORK_CHILD_LET_GO:
        forks_on_child_let_go(target, event);
        break;
    case GDB_THREAD_EXITED:
        if (thread_by_number(target, event->thread))
            end_thread(target, thread_by_number(target, event->thread), event->time);
        break;
    case GDB_PROCESS_EXITED:
        end_run(target, event->time);
        break;
    case GDB_LIBRARIES_CHANGED:
        target->code_version++;
        break;
    case GDB_BREAKPOINT_BOUND:
        symbols_note_bound(target, event->breakpoint);
        break;
    case GDB_BREAKPOINT_FAILED:
        on_failed_breakpoint(target, event);
        break;
    case GDB_EXECUTED:
        on_exec(target, event);
        break;
    default:
        (target->shared->link ? remote_handle_stop : on_stop)(target, event);
    }
}

bool target_next_event(struct target *target, struct target_event *event)
{
    if (target->events_taken == target->event_count)
        forget_events(target);
    struct gdb_event next;
    while (!target->event_count && !target->ended && gdb_next_event(target->gdb, &next))
        handle(target, &next);
    if (!target->event_count && !target->ended && gdb_is_lost(target->gdb))
        end_run(target, monotonic_now());
    if (target->event_count)
        *event = target->events[target->events_taken++];
    return target->event_count > 0;
}

bool target_has_events(const struct target *target)
{
    return target->events_taken < target->event_count;
}

unsigned target_code_version(const struct target *target)
{
    return target->code_version;
}

const struct architecture *target_architecture(const struct target *target)
{
    return target->arch;
}
