/* --loop-call: while the program waits at a call's entry, copies of it make the call. */
#include <sched.h>
#include <signal.h>
#include <string.h>

#include "gdb/control.h"
#include "linux/proc.h"
#include "target/state.h"

enum { MOST_STOPS_ON_THE_WAY = 20 };

struct site_search {
    pid_t tid;
    const struct architecture *arch;
    uint64_t address;
};

static void search_mapping(void *context, const struct mapping *mapping)
{
    struct site_search *search = context;
    char bytes[1 << 16];
    for (uint64_t at = mapping->start; mapping->executable && !search->address && at < mapping->end;
         at += sizeof bytes) {
        size_t size =
            proc_read_memory(search->tid, at, bytes,
                             mapping->end - at < sizeof bytes ? mapping->end - at : sizeof bytes);
        const char *found =
            memmem(bytes, size, search->arch->syscall_site, sizeof search->arch->syscall_site);
        search->address = found ? at + (found - bytes) : 0;
    }
}

bool copies_keep_at_entry(struct target *target, struct thread *thread, const struct gdb_event *hit)
{
    struct original *original = &target->original;
    if (!target->options->repeats_call || target->shared->is_copy || original->was_kept)
        return false;
    struct site_search search = {thread->tid, target->arch};
    proc_each_mapping(thread->tid, search_mapping, &search);
    *original = (struct original){.was_kept = true,
                                  .tid = thread->tid,
                                  .entry_address = hit->address,
                                  .syscall_site = search.address};
    const char *obstacle =
        target->thread_count > 1 ? "has several threads, and a copy would have only one"
        : !search.address || !read_registers(target, thread, &original->registers)
            ? "cannot be made to copy itself"
            : NULL;
    target_emit(target, TARGET_KEPT_AT_CALL, thread->tid, hit->time, hit->time)->text =
        obstacle ? xstrdup(obstacle) : NULL;
    if (!obstacle)
        original->offsets = file_offsets_save(thread->tid, &original->offset_count);
    return true;
}

/* Its signals come meanwhile, and are passed on by the next step. */
static bool step_until(struct target *target, const struct thread *thread, struct gdb_event *stop)
{
    for (int stops = 0; stops < MOST_STOPS_ON_THE_WAY; stops++) {
        if (!gdb_step_instruction(target->gdb, thread->number) ||
            !gdb_await_stop(target->gdb, stop))
            return false;
        if (stop->kind == GDB_FORKED || stop->kind == GDB_STEPPED)
            return true;
    }
    return false;
}

/* With CLONE_PARENT the copy is our child, so the program gets no SIGCHLD, and no zombie. */
struct held_process *target_make_copy(struct target *target, struct registers *start)
{
    struct original *original = &target->original;
    const struct architecture *arch = target->arch;
    struct thread *thread = target->threads;
    struct registers call = *start = original->registers, after;
    call.general[arch->pc] = original->syscall_site;
    call.general[arch->syscall_result] = arch->clone;
    call.general[arch->syscall_arguments[0]] = CLONE_PARENT | SIGCHLD;
    call.general[arch->syscall_arguments[1]] = 0;
    if (target->ended || target->thread_count != 1)
        return NULL;
    file_offsets_restore(thread->tid, original->offsets, original->offset_count);
    target->shared->borrowed = (struct transfer){thread->tid, original->registers};
    write_registers(target, thread, &original->registers, &call);
    struct gdb_event stop = {0};
    struct held_process *copy = NULL;
    if (step_until(target, thread, &stop) && stop.kind == GDB_FORKED) {
        if (!(copy = forks_hold(target, stop.child, true)))
            kill(stop.child, SIGKILL);
        step_until(target, thread, &stop);
    }
    if (stop.kind == GDB_PROCESS_EXITED)
        end_run(target, stop.time);
    else if (read_registers(target, thread, &after))
        write_registers(target, thread, &after, &original->registers);
    target->shared->borrowed.tid = 0;
    return copy;
}

void target_let_call_go(struct target *target)
{
    struct original *original = &target->original;
    if (target->ended || !target->thread_count)
        return;
    struct thread *thread = thread_by_tid(target, original->tid);
    file_offsets_restore(original->tid, original->offsets, original->offset_count);
    if (thread)
        copies_enter_again(target, thread, original->entry_address);
}

void copies_enter_again(struct target *target, struct thread *thread, uint64_t address)
{
    thread->probe.first_stopped = 0;
    calls_probe(target, thread, address);
}

void copies_give_back_registers(struct target *target, const struct thread *thread)
{
    struct transfer *borrowed = &target->shared->borrowed;
    struct registers now;
    if (borrowed->tid == thread->tid && target->arch && read_registers(target, thread, &now)) {
        write_registers(target, thread, &now, &borrowed->original);
        borrowed->tid = 0;
    }
}
