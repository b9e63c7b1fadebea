/* Holds each child at its birth, for another target to take up. */
#include "gdb/breakpoints.h"
#include "target/state.h"

static struct held_process *free_place(struct target *target, bool is_copy)
{
    for (size_t i = 0; i < COUNT_OF(target->shared->held); i++) {
        struct held_process *held = &target->shared->held[i];
        if (!held->pid) {
            held->is_at_exec = false;
            held->sharer = 0;
            held->is_copy = is_copy;
            return held;
        }
    }
    return NULL;
}

struct held_process *forks_hold(struct target *target, pid_t child, bool is_copy)
{
    struct held_process *held = free_place(target, is_copy);
    return held && handover_hold(held, child, target->arch) ? held : NULL;
}

void forks_watch(struct target *target)
{
    const struct target_options *options = target->options;
    if ((options->follows_children || options->repeats_call) && !target->shared->is_copy &&
        target->arch)
        gdb_catch_forks(target->gdb);
    if (options->follows_children && target->arch)
        gdb_patch_at_vforks(target->gdb, target->arch->spin);
}

static bool find_vfork_patch(struct target *target, struct held_process *held)
{
    held->arch = target->arch;
    return target->options->follows_children && target->arch &&
           gdb_last_vfork_patch(target->gdb, &held->address, held->code);
}

/* GDB lets go of the child when the parent goes on. */
void forks_on_fork(struct target *target, const struct thread *thread,
                   const struct gdb_event *event)
{
    /* It has a copy of the patch if another thread made a vfork at the same time. */
    struct held_process child = {event->child};
    if (target->thread_count > 1 && find_vfork_patch(target, &child))
        handover_release(&child);
    struct held_process *held =
        target->options->follows_children ? forks_hold(target, event->child, false) : NULL;
    target_emit(target, TARGET_DELAYED, thread->tid, event->time, resume_thread(target, thread));
    target_emit(target, TARGET_FORKED, thread->tid, event->time, event->time)->held = held;
}

void forks_undo_vfork_patch(struct target *target)
{
    if (target->options->follows_children && target->arch)
        gdb_undo_vfork_patch(target->gdb, target->arch->spin);
}

void forks_on_child_let_go(struct target *target, const struct gdb_event *event)
{
    if (event->kind == GDB_VFORK_CHILD_LET_GO)
        repair_after_vfork(target);
    if (target->options->follows_children && target->arch && event->kind == GDB_CHILD_LET_GO)
        return;
    struct held_process *held = free_place(target, false);
    /* Only GDB can still reach the memory of a program that has made itself undumpable. */
    if (held && find_vfork_patch(target, held) &&
        proc_read_memory(event->child, held->address, &(char){0}, 1)) {
        held->sharer = target->launch.pid;
        held->pid = event->child;
    } else {
        held = NULL;
        forks_undo_vfork_patch(target);
    }
    struct target_event *fork = target_emit(target, TARGET_FORKED, 0, event->time, event->time);
    fork->held = held;
    fork->shares_memory = true;
}
