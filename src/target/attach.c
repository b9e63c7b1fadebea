#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "gdb/breakpoints.h"
#include "gdb/control.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "target/state.h"

/* How long a detach waits for blocked writes to finish, and for threads to stop at all. */
static const double transfer_patience = 5, stop_patience = 30, rest_after_transfer = 0.1;

/* Makes our threads those that GDB has, and returns whether all of them are stopped. */
static bool list_threads(struct target *target)
{
    size_t count;
    AUTO_FREE struct gdb_thread *listed = gdb_list_threads(target->gdb, &count);
    AUTO_FREE struct thread *known = target->threads;
    size_t known_count = target->thread_count;
    bool all_stopped = true;
    target->threads = NULL;
    target->thread_count = 0;
    for (size_t i = 0; i < count; i++) {
        struct thread_status status;
        if (!proc_thread_status(listed[i].tid, &status) || status.state == 'Z')
            continue;
        struct thread *thread = APPEND(target->threads, target->thread_count);
        for (size_t j = 0; j < known_count; j++)
            *thread = known[j].tid == listed[i].tid ? known[j] : *thread;
        thread->number = listed[i].number;
        thread->tid = listed[i].tid;
        thread->is_stopped = listed[i].is_stopped;
        all_stopped &= thread->is_stopped;
    }
    return !passing_take_events(target) && all_stopped;
}

static void await_news(struct target *target)
{
    if (!gdb_has_notices(target->gdb))
        poll(&(struct pollfd){gdb_descriptor(target->gdb), POLLIN, 0}, 1, 5);
}

static void stop_if_running(struct target *target, struct thread *thread)
{
    struct thread_status status;
    if (!thread->is_stopped && !process_has_signal(thread->tid, "SigPnd", SIGSTOP) &&
        proc_thread_status(thread->tid, &status) && status.state != 't')
        pause_send_spare_stop(target, thread);
}

static void repair_if_needed(struct target *target, struct thread *thread)
{
    if (repair_may_be_needed(target, thread))
        repair_stop(target, thread, &(struct paused_thread){0}, true);
}

static bool explain_failure(struct target *target, pid_t pid, struct error *error)
{
    pid_t living = process_living_thread(pid);
    AUTO_FREE char *reason =
        strstr(gdb_error(target->gdb), "not permitted") ? process_explain_refusal(pid) : NULL;
    if (living && living != pid)
        return fail(error,
                    "cannot attach to %d: its main thread has exited, and GDB needs that. "
                    "Start the program with `midstride run`.",
                    pid);
    return process_check_attachable(pid, error) &&
           fail(error, "cannot attach to %d: %s.", pid, reason ? reason : gdb_error(target->gdb));
}

static bool stop_all_threads(struct target *target, pid_t pid, struct error *error)
{
    target->launch.pid = pid;
    target->ended = target->out_of_patience = false;
    for (struct gdb_event stale; gdb_next_event(target->gdb, &stale);)
        ;
    symbols_before_attaching_to(target, process_living_thread(pid));
    target->shared->pid = pid;
    target->shared->is_attaching = true;
    bool has_begun = gdb_begin_attach(target->gdb, pid);
    for (double end = monotonic_now() + stop_patience;
         has_begun && !list_threads(target) && monotonic_now() < end;) {
        /* A thread that got a signal just as GDB attached goes on running. */
        for (size_t i = 0; i < target->thread_count; i++)
            stop_if_running(target, &target->threads[i]);
        await_news(target);
    }
    target->shared->is_attaching = false;
    if (has_begun && target->thread_count)
        return target->executed = true;
    target->shared->pid = 0;
    target->ended = true;
    return explain_failure(target, pid, error);
}

static void announce(struct target *target, char *setuid_program)
{
    double now = monotonic_now();
    target_emit(target, TARGET_STARTED, target->launch.pid, now, now)->text = setuid_program;
    for (size_t i = 0; i < target->thread_count; i++) {
        target_emit(target, TARGET_THREAD_STARTED, target->threads[i].tid, now, now);
        if (target->threads[i].in_call)
            target_emit(target, TARGET_STILL_IN_CALL, target->threads[i].tid, now, now);
    }
}

bool target_attach(struct target *target, pid_t pid, struct error *error)
{
    target->shared->is_copy = false;
    if (!stop_all_threads(target, pid, error))
        return false;
    begin_program(target, target->threads);
    for (size_t i = 0; i < target->thread_count; i++)
        repair_if_needed(target, &target->threads[i]);
    bool writing = false;
    for (size_t i = 0; i < target->thread_count; i++) {
        calls_carry_on(target, &target->threads[i]);
        writing |= repair_transfer_of(target, target->threads[i].tid) != NULL;
    }
    /* Resuming all at once would also free a writer whose step had ended meanwhile. */
    for (size_t i = 0; writing && i < target->thread_count; i++)
        resume_thread(target, &target->threads[i]);
    if (!writing)
        gdb_resume_all(target->gdb);
    passing_send_owed_signal(target, pid);
    symbols_read_libraries(target, target->threads->tid, true);
    announce(target, NULL);
    return true;
}

void target_give_up(struct held_process *held)
{
    if (held->pid && held->is_copy)
        kill(held->pid, SIGKILL);
    else
        handover_release(held);
    held->pid = 0;
}

/* Unlike a running process, it waits for the symbols, so that no call is missed. */
bool target_adopt(struct target *target, struct held_process *held, const struct registers *start,
                  struct error *error)
{
    bool is_at_exec = held->is_at_exec;
    target->shared->is_copy = held->is_copy;
    target->thread_count = 0;
    if (!stop_all_threads(target, held->pid, error)) {
        target_give_up(held);
        return false;
    }
    struct thread *thread = target->threads;
    struct registers registers;
    handover_release(held);
    begin_program(target, thread);
    symbols_read_libraries(target, thread->tid, !is_at_exec);
    if (!target->shared->is_copy) {
        gdb_resume_all(target->gdb);
    } else if (target->arch && read_registers(target, thread, &registers)) {
        write_registers(target, thread, &registers, start);
        copies_enter_again(target, thread, start->general[target->arch->pc]);
    } else {
        gdb_end_process(target->gdb);
    }
    announce(target, is_at_exec ? symbols_setuid_program(target) : NULL);
    return true;
}

/* One round of bringing every thread to rest: stopped, repaired, and with no stop of ours pending.
 */
static bool settle(struct target *target)
{
    bool settled = list_threads(target);
    /* The others run on until the blocked writes are done, since that may depend on them. But one
     * that has just finished its own rests a while, or a writer and a reader would never both be
     * done. */
    bool writing = false;
    double now = monotonic_now();
    for (size_t i = 0; i < target->thread_count; i++) {
        struct thread *thread = &target->threads[i];
        bool was_writing = repair_transfer_of(target, thread->tid);
        if (thread->is_stopped) {
            copies_give_back_registers(target, thread);
            repair_if_needed(target, thread);
        }
        if (was_writing && !repair_transfer_of(target, thread->tid))
            thread->rests_until = now + rest_after_transfer;
        writing |= repair_transfer_of(target, thread->tid) != NULL;
    }
    for (size_t i = 0; i < target->thread_count; i++) {
        struct thread *thread = &target->threads[i];
        if (thread->is_stopped && (process_has_signal(thread->tid, "SigPnd", SIGSTOP) ||
                                   (writing && now > thread->rests_until))) {
            resume_thread(target, thread);
            settled = false;
        } else if (!writing || target->out_of_patience) {
            stop_if_running(target, thread);
        }
    }
    return settled;
}

void pass_on_held_signals(struct target *target)
{
    struct gdb_event event;
    if (!target->shared->pid || target->shared->link)
        return;
    list_threads(target);
    for (size_t i = 0; i < target->thread_count; i++)
        if (target->threads[i].is_stopped &&
            gdb_recall_stop(target->gdb, target->threads[i].number, &event))
            passing_handle_stop(target, &event);
}

/* GDB would stop the threads itself, but not repair what that does. This needs no memory of what
 * went before, so that the guardian can do it too. */
void detach_in_order(struct target *target)
{
    pid_t pid = target->shared->pid;
    double began = monotonic_now();
    if (target->shared->link)
        remote_detach(target);
    if (!pid)
        return;
    if (target->shared->is_copy)
        gdb_end_process(target->gdb);
    gdb_delete_all_breakpoints(target->gdb);
    if (!target->arch)
        learn_architecture(target, pid);
    forks_undo_vfork_patch(target);
    for (; !gdb_is_lost(target->gdb) && !settle(target); await_news(target)) {
        target->out_of_patience = monotonic_now() > began + transfer_patience;
        if (monotonic_now() > began + stop_patience)
            break;
    }
    if (target->thread_count)
        gdb_detach(target->gdb);
    if (gdb_is_lost(target->gdb))
        rescue(target);
    target->shared->pid = 0;
    memset(target->shared->transfers, 0, sizeof target->shared->transfers);
    passing_send_owed_signal(target, pid);
}

void target_detach(struct target *target)
{
    double now = monotonic_now();
    if (target->ended)
        return;
    for (size_t i = 0; i < target->thread_count; i++)
        target_emit(target, TARGET_THREAD_ENDED, target->threads[i].tid, now, now);
    detach_in_order(target);
    calls_forget_breakpoints(target);
    target->ended = true;
    target_emit(target, TARGET_DETACHED, target->launch.pid, now, now);
}
