/* The processes and threads that an engine has told of, and that are still there. */
#pragma once

#include "engine/engine.h"
#include "symbols/address_space.h"

struct followed_process {
    struct process_ref ref;
    pid_t pid, root;
    enum process_origin origin;
    const struct architecture *arch; /* NULL if we do not know the processor */
    struct address_space *space;
    size_t thread_count;
    uint64_t threads_started;
    char title[64]; /* as a sample last found it */
};

struct followed_thread {
    struct thread_ref ref;
    pid_t tid;
    pid_t proc_id; /* the same, or 0 if /proc does not show it */
    struct followed_process *process;
    pid_t own_id; /* in its own PID namespace; 0 until someone needs it */
};

struct roster;

/* `program` is the local copy of a remote program's executable, or NULL. */
struct roster *roster_create(struct engine *engine, struct code_files *files, const char *program);
void roster_destroy(struct roster *roster);

/* At the start of a process or of a thread. What they return stays in place until its removal. */
struct followed_thread *roster_add(struct roster *roster, const struct engine_event *event);
/* A process goes with its last thread. */
void roster_remove(struct roster *roster, struct followed_thread *thread);

/* NULL if there is none. */
struct followed_thread *roster_find(const struct roster *roster, struct thread_ref ref);
struct followed_thread *roster_at(const struct roster *roster, size_t index);

static inline struct layout *thread_layout(const struct followed_thread *thread,
                                           enum freshness freshness)
{
    return address_space_layout(thread->process->space, thread->proc_id, freshness);
}
