/* An engine controls programs: it tells of their processes and threads, pauses and resumes those,
 * and keeps breakpoint sites in them. Signals, job control and system calls stay below this line,
 * and calls are followed above it. native.h and through_gdb.h make the two real engines.
 *
 * A process here is one program in a process: an exec ends it, and starts another. */
#pragma once

#include "base/error.h"
#include "linux/arch.h"
#include "linux/peers.h"
#include "linux/proc.h"

/* Opaque, never 0, and never used again. */
struct process_ref {
    uint64_t number;
};
struct thread_ref {
    uint64_t number;
};

struct engine_abilities {
    bool sets_sites, follows_children, clones;
    bool repairs_all;   /* that a pause does to system calls; or else only some of it */
    bool shows_in_proc; /* the programs run here, under the ids that the events give */
    bool pauses_all;    /* threads at once */
    bool has_slow_pauses, watches_waits;
};

enum engine_event_kind {
    ENGINE_PROCESS_STARTED, /* with its first thread, which may be held */
    ENGINE_PROCESS_ENDED,   /* after all its threads */
    ENGINE_THREAD_STARTED,
    ENGINE_THREAD_ENDED,
    ENGINE_SUSPENDED, /* by job control */
    ENGINE_CONTINUED,
    ENGINE_PAUSED,            /* the thread is held */
    ENGINE_PAUSE_MISSED,      /* it came while the engine itself had the thread stopped */
    ENGINE_HIT,               /* which also answers a request for a pause; it may be held */
    ENGINE_DELAYED,           /* by stops that are not told of one by one */
    ENGINE_WAIT_ENDED,        /* after engine_watch_wait */
    ENGINE_LIBRARIES_CHANGED, /* it may be held; only an engine that has a GDB tells of this */
    ENGINE_INTERRUPTED,       /* the process has been sent a signal that asks it to end its work */
    ENGINE_FORKED,            /* for the first time */
    ENGINE_UNFOLLOWED,        /* a new process runs on without us */
    /* We were so late that all threads were resumed. Sites were out from `time` until now. */
    ENGINE_LAPSED,
    ENGINE_IDLE,   /* no process is left */
    ENGINE_CLOSED, /* it has let go of the programs because it was told to from outside */
    ENGINE_LOST,   /* engine_failure says why */
};

enum process_origin { BY_ATTACH, BY_EXEC, BY_FORK, BY_CLONE };
enum ending { ENDED_BY_EXIT, ENDED_BY_SIGNAL, ENDED_BY_EXEC, ENDED_UNSEEN };
enum unfollowed_reason { UNFOLLOWED_UNREADABLE, UNFOLLOWED_TOO_MANY, UNFOLLOWED_FOREIGN };

struct engine_event {
    enum engine_event_kind kind;
    struct process_ref process;
    struct thread_ref thread;
    pid_t pid, tid, root; /* the last is the process that was named, of which this descends */
    double time;          /* when it happened, as near as the engine knows */
    double resumed;       /* after a hit that did not hold the thread */
    const struct architecture *arch; /* NULL if we do not know the processor */
    enum process_origin origin;
    enum ending ending;
    enum unfollowed_reason reason;
    bool is_held;
    bool is_unstopped;          /* it is in a system call, which goes on while it is held */
    double delays;              /* by stops that were not told of, since its last event */
    struct registers registers; /* of a held thread, as they would be without us */
    unsigned signals;           /* how many the thread has had */
    unsigned stops_to_come;     /* on a paused thread's way back into its wait */
    struct queueing queueing;   /* since its last event */
    double passes;              /* the part of the delays that was at the sites of calls */
    pid_t waker;         /* the thread or the child that has ended a wait; 0 if that is unknown */
    bool can_be_watched; /* the wait of a paused thread */
};

struct engine_site {
    uint64_t address, semaphore; /* the second is a probe's, or 0 */
    enum site_purpose {
        FOR_HITS,
        FOR_ENTRIES, /* which a thread can skip */
        /* The engine's own, at the C library's sigaction and pthread_sigmask, if it `repairs_all`.
         */
        FOR_SIGNAL_ACTIONS,
        FOR_SIGNAL_MASKS,
    } purpose;
};

/* The sites that stop one thread alone. An address of 0 is none. */
struct thread_sites {
    uint64_t return_address, body;
    /* At the return address with this stack pointer, and no other site there, the engine may take
     * these sites out and resume the thread by itself. */
    uint64_t last_sp;
    bool returns_to_generated_code, skips_entries;
    bool is_in_scope;    /* and so will be paused */
    bool stays_in_scope; /* after the return */
    bool are_busy;       /* other threads pass there all the time */
};

struct resumption {
    enum {
        RESUMED,
        RESUMED_WITHOUT_SITES, /* of its own, since one could not go in */
        NOT_HELD,              /* any longer: what was read of the thread is void */
    } outcome;
    double time;
};

struct gdb;
struct engine;

/* For the engines themselves; the functions below say what each does. */
struct engine_methods {
    bool (*attach)(struct engine *, pid_t pid, pid_t root, struct error *);
    bool (*await_exec)(struct engine *, pid_t pid, struct error *);
    int (*descriptor)(struct engine *);
    bool (*next_event)(struct engine *, struct engine_event *);
    bool (*has_events)(struct engine *);
    bool (*thread_status)(struct engine *, struct thread_ref, pid_t tid, struct thread_status *);
    bool (*pause)(struct engine *, struct thread_ref);
    struct resumption (*resume)(struct engine *, struct thread_ref, const struct thread_sites *);
    bool (*read_word)(struct engine *, struct thread_ref, pid_t tid, uint64_t address,
                      unsigned size, uint64_t *word);
    bool (*add_site)(struct engine *, struct process_ref, struct engine_site);
    void (*remove_site)(struct engine *, struct process_ref, uint64_t address);
    void (*remove_all_sites)(struct engine *, struct process_ref);
    void (*release)(struct engine *);
    void (*destroy)(struct engine *);
    /* The rest may be NULL. */
    double (*now)(struct engine *);
    void (*poll)(struct engine *);
    void (*watch_wait)(struct engine *, struct thread_ref, const struct watched_wait *);
    bool (*clone)(struct engine *, struct thread_ref);
    void (*kill_clone)(struct engine *, struct process_ref);
    void (*release_process)(struct engine *, struct process_ref);
    void (*extend_holds)(struct engine *);
    void (*stand_aside)(struct engine *);
    void (*stop_at_libraries)(struct engine *, bool stop);
    struct gdb *(*gdb)(struct engine *, struct thread_ref, int *gdb_thread);
};

/* The first member of each engine's own struct. */
struct engine {
    const struct engine_methods *methods;
    struct engine_abilities can;
    pid_t helper; /* the process that must be as punctual as we are; or 0 */
    struct error failure;
};

/* Takes up a process that is running, or stopped. */
bool engine_attach(struct engine *engine, pid_t pid, pid_t root, struct error *error);
/* Takes up a child of ours that has yet to make its exec, and tells of it from then on. */
bool engine_await_exec(struct engine *engine, pid_t pid, struct error *error);
/* Leaves every program running, repaired and without sites. No event follows. */
void engine_release(struct engine *engine);
/* The same for one process, which is told to have ended. */
void engine_release_process(struct engine *engine, struct process_ref process);
/* Releases first. */
void engine_destroy(struct engine *engine);

double engine_now(struct engine *engine);
/* Becomes readable when there may be events, unless engine_has_events. */
int engine_descriptor(struct engine *engine);
bool engine_has_events(struct engine *engine);
/* Does not wait. */
bool engine_next_event(struct engine *engine, struct engine_event *event);
/* Looks for what no event tells of. To be called several times a second. */
void engine_poll(struct engine *engine);
const char *engine_failure(const struct engine *engine);

bool engine_thread_status(struct engine *engine, struct thread_ref thread, pid_t tid,
                          struct thread_status *status);
/* The thread is then held, suspended or ended, unless there is a lapse. */
bool engine_pause(struct engine *engine, struct thread_ref thread);
/* With `sites`, replaces the thread's own. */
struct resumption engine_resume(struct engine *engine, struct thread_ref thread,
                                const struct thread_sites *sites);
/* For a thread that is paused in a wait, or to say more of one that is already watched. Its way
 * back into the wait then has a stop. A lapse can lose the end. */
void engine_watch_wait(struct engine *engine, struct thread_ref thread,
                       const struct watched_wait *wait);
/* An engine may resume a thread that has been held for a while. This begins that while anew. */
void engine_extend_holds(struct engine *engine);
/* For when we are about to stop ourselves: a lapse begins at once. */
void engine_stand_aside(struct engine *engine);

bool engine_read_word(struct engine *engine, struct thread_ref thread, pid_t tid, uint64_t address,
                      unsigned size, uint64_t *word);

/* One address has one site. */
bool engine_add_site(struct engine *engine, struct process_ref process, struct engine_site site);
void engine_remove_site(struct engine *engine, struct process_ref process, uint64_t address);
/* Also those of single threads. */
void engine_remove_all_sites(struct engine *engine, struct process_ref process);

/* Starts a process that is held where this one is, with its positions in its files as at the first
 * such call. It ends when the original is resumed, or the engine released. */
bool engine_clone(struct engine *engine, struct thread_ref thread);
void engine_kill_clone(struct engine *engine, struct process_ref process);

/* For programs that /proc does not show: the GDB that controls them, which must then also find
 * their places and read their values, and its number for the thread. Otherwise NULL. */
struct gdb *engine_gdb(struct engine *engine, struct thread_ref thread, int *gdb_thread);
/* For those programs only. */
void engine_stop_at_libraries(struct engine *engine, bool stop);
