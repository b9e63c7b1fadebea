#include "capture/roster.h"

#include <stdlib.h>

#include "base/registry.h"
#include "linux/proc.h"

struct roster {
    struct engine *engine;
    struct code_files *files;
    const char *program;
    struct registry processes, threads;
};

struct roster *roster_create(struct engine *engine, struct code_files *files, const char *program)
{
    struct roster *roster = xcalloc(1, sizeof *roster);
    *roster = (struct roster){engine, files, program};
    return roster;
}

void roster_destroy(struct roster *roster)
{
    REGISTRY_EACH (struct followed_thread, thread, &roster->threads)
        roster_remove(roster, thread);
    registry_deinit(&roster->threads);
    registry_deinit(&roster->processes);
    free(roster);
}

static struct address_space *space_of(const struct roster *roster, const struct engine_event *event)
{
    struct gdb *gdb = engine_gdb(roster->engine, event->thread, NULL);
    if (!gdb)
        return address_space_create(roster->files);
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", event->pid);
    AUTO_FREE char *local = roster->program ? NULL : realpath(link, NULL);
    return address_space_create_through(roster->files, gdb,
                                        roster->program ? roster->program
                                        : local         ? local
                                                        : link);
}

static void inherit_space(const struct roster *roster, const struct followed_process *child)
{
    pid_t parent = (pid_t)proc_status_number(child->pid, "PPid", 10);
    REGISTRY_EACH (const struct followed_process, process, &roster->processes)
        if (process->pid == parent)
            address_space_inherit(child->space, process->space, child->pid);
}

struct followed_thread *roster_add(struct roster *roster, const struct engine_event *event)
{
    struct followed_process *process = registry_find(&roster->processes, event->process.number);
    if (!process) {
        process =
            registry_add(&roster->processes, event->process.number, xcalloc(1, sizeof *process));
        *process = (struct followed_process){event->process, event->pid,  event->root,
                                             event->origin,  event->arch, space_of(roster, event)};
        if (event->origin == BY_FORK)
            inherit_space(roster, process);
    }
    process->thread_count++;
    process->threads_started++;
    struct followed_thread *thread = xcalloc(1, sizeof *thread);
    *thread = (struct followed_thread){event->thread, event->tid,
                                       roster->engine->can.shows_in_proc ? event->tid : 0, process};
    return registry_add(&roster->threads, event->thread.number, thread);
}

void roster_remove(struct roster *roster, struct followed_thread *thread)
{
    struct followed_process *process = thread->process;
    free(registry_remove(&roster->threads, thread->ref.number));
    if (--process->thread_count)
        return;
    address_space_destroy(process->space);
    free(registry_remove(&roster->processes, process->ref.number));
}

struct followed_thread *roster_find(const struct roster *roster, struct thread_ref ref)
{
    return registry_find(&roster->threads, ref.number);
}

struct followed_thread *roster_at(const struct roster *roster, size_t index)
{
    return registry_at(&roster->threads, index);
}
