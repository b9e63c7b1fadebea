/* The processes and threads that the tracer has hold of, and what the driver has been told of them.
 */
#pragma once

#include "base/alloc.h"
#include "base/duration.h"
#include "base/registry.h"
#include "tracer/channel.h"
#include "tracer/cpu_wait.h"
#include "tracer/following.h"
#include "tracer/passage.h"
#include "tracer/repair.h"
#include "tracer/sigtrap.h"
#include "tracer/tracer.h"
#include "tracer/wakes.h"

enum process_role {
    ROLE_FOLLOWED,
    ROLE_LAUNCHED, /* still a copy of the driver, until its exec */
    ROLE_NEWBORN,  /* a fork, whose `sites` are its parent's until its first stop */
    ROLE_GUEST,    /* runs in its parent's memory, as after a vfork, and passes the sites unseen */
};

struct process {
    uint64_t reference;
    pid_t pid, root;
    enum process_role role;
    enum birth birth;
    const struct architecture *arch;
    struct sites *sites;
    size_t thread_count, skipping_count, awaited_count;
    bool is_announced, is_leaving, has_forked, awaits_privileged_exec;
    /* While clones make its call: the last of them, and its positions in its files. */
    struct {
        pid_t clone;
        struct file_offset {
            int descriptor;
            int64_t offset;
        } * offsets;
        size_t offset_count;
    } cloning;
    struct process_sigtrap sigtrap;
    double unseen_end; /* when a thread last ended whose calls were not followed */
};

enum thread_state {
    THREAD_UNBORN, /* its parent has told of it, but it has yet to stop */
    THREAD_RUNNING,
    THREAD_HELD,      /* for the driver */
    THREAD_QUEUED,    /* for a slot */
    THREAD_SUSPENDED, /* by job control */
    THREAD_IN_VFORK,
};

/* Zeroed, there is none. */
struct wait_report {
    pid_t tid;
    int status;
    double time;
};

struct thread {
    uint64_t reference;
    pid_t tid;
    struct process *process;
    enum thread_state state;
    bool is_announced, was_told_suspended;
    bool wants_pause, wants_stop; /* the driver does; the tracer does, for whatever reason */
    bool stands_on_site;
    bool may_have_trap;              /* on its way to us, from before the sites came out for good */
    double held_until, last_stopped; /* the second is 0 for one that we have only attached to */
    /* Reading a thread in a system call, without a stop (pausing.h). */
    struct {
        enum { NOT_READ, READ_IN_FOLLOWED_CALL, READ_BY_PROC } state;
        uint64_t blocks; /* that it had had when /proc last showed it to us */
        uint64_t thread_pointer;
        uint64_t awaited_at;        /* the site to which its call returns, or 0 */
        unsigned insertion, passes; /* of that site; the second by other threads */
        double look_again;
    } reading;
    struct {
        bool is_recent; /* it may still be in a clone from before */
        double run_time;
    } seizure;
    /* How often it has slept unseen while we waited to stop it, and its counts after the last. */
    struct wait_to_stop {
        unsigned tries;
        uint64_t blocks;
        double run_time;
    } wait_to_stop;
    struct wait_report deferred; /* a stop that came meanwhile */
    unsigned signals;
    uint64_t kinds_of_signal; /* that it has had, as a mask */
    struct context context;   /* while it is stopped */
    struct own_sites own;
    struct {
        bool is_in_memory, wants_register;
        unsigned passes; /* by other threads */
    } own_places[OWN_SITES];
    struct {
        uint64_t addresses[OWN_SITES];
        unsigned line; /* in the ledger, while any is set */
    } hardware;
    double delays; /* by stops that the driver has yet to hear of */
    double passes; /* the part of those that was at the sites of calls */
    struct cpu_wait cpu_wait;
    struct {
        unsigned insertion; /* of the site that it is to meet again at once; or 0 */
        double first_hit, resumed;
    } timing;
    struct passage passage;
    struct repair repair;
    struct following following;
    struct thread_sigtrap sigtrap;
    struct thread_watch watch;
};

struct tracees {
    struct tracer_options options;
    struct channel *channel;
    struct ledger *ledger;
    struct registry processes, threads; /* by their ids */
    uint64_t births;
    size_t queued_count, deferred_count;
    struct sites *last_ended_sites; /* of a killed process, whose last fork may still turn up */
    /* Nothing is held and little is told while the driver is away, or once we are leaving. */
    enum { DRIVER_PRESENT, DRIVER_AWAY, DRIVER_GONE } driver;
    struct recent_times latencies; /* from resuming a thread to hearing of its next stop */
    double latency;                /* their median */
    struct recent_times syscall_latencies;
    double syscall_stop_cost;
    bool is_swamped; /* so many threads stand in stops that each must wait long for its turn */
    uint64_t hits;
    struct wakes wakes;
    double last_resumed; /* when the thread that was last resumed runs its own code again */
};

/* Takes over the reference to `sites`, which may be NULL. */
struct process *tracees_add_process(struct tracees *tracees, pid_t pid, pid_t root,
                                    enum process_role role, struct sites *sites);
struct thread *tracees_add_thread(struct tracees *tracees, struct process *process, pid_t tid);
/* A process goes with its last thread. */
void tracees_remove_thread(struct tracees *tracees, struct thread *thread, enum death death);

/* By a reference from the driver; NULL if that has ended. */
struct thread *tracees_thread(const struct tracees *tracees, uint64_t reference);
struct process *tracees_process(const struct tracees *tracees, uint64_t reference);

/* Whether the driver has it, and so has until `held_until` to resume it. */
bool thread_is_held(const struct thread *thread);

struct notice notice_of(const struct thread *thread, enum notice_kind kind);
/* The same, with what our stops have cost the thread since the last such. */
struct notice notice_with_costs(const struct tracees *tracees, struct thread *thread,
                                enum notice_kind kind);
/* Adds to that, for a stop that the driver does not hear of. It is told once there is much. */
void tracees_note_delay(struct tracees *tracees, struct thread *thread, double seconds);
/* Tells the driver of a thread that it does not know, and of a change in job control. */
void tracees_announce(struct tracees *tracees, struct thread *thread);
/* Only if the driver is there to hear it. */
void tracees_tell(struct tracees *tracees, const struct notice *notice);
