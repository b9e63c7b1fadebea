/* The messages between the driver and the tracer. Both are one build, so structs go as they are.
 *
 * A process here is one program in a process: an exec ends it, and starts another. Processes and
 * threads go by references that are never used again, so a late request cannot reach a stranger. */
#pragma once

#include <stdint.h>

#include "linux/context.h"
#include "linux/peers.h"
#include "linux/proc.h"

/* The seconds for which a thread waits for the driver. */
#define TRACER_HOLD_LIMIT 0.8

enum { OWN_SITES = HARDWARE_BREAKPOINTS };

enum request_kind {
    /* These are answered by NOTICE_REPLY, whose `failure` is an errno or 0. */
    REQUEST_ATTACH,
    REQUEST_AWAIT_EXEC, /* of a child of the driver, which is reported only then */
    REQUEST_ADD_SITE,
    REQUEST_RESUME, /* ESRCH: it was no longer held. EFAULT: one of its own sites cannot go in */
    REQUEST_CLONE,
    /* These have no answer. */
    REQUEST_PAUSE,      /* which is answered by a notice of that thread */
    REQUEST_WATCH_WAIT, /* until NOTICE_WAIT_ENDED */
    REQUEST_REMOVE_SITE,
    REQUEST_REMOVE_ALL_SITES,
    REQUEST_KILL_CLONE,
    REQUEST_RELEASE,
    REQUEST_EXTEND_HOLDS,
    REQUEST_LAPSE, /* the driver is about to stop */
    REQUEST_END_LAPSE,
};

/* The sites that stop one thread alone. */
struct own_sites {
    uint64_t addresses[OWN_SITES]; /* 0 for none */
    uint64_t last_sp; /* at the first site with this, the thread drops them all and is not held */
    bool first_is_in_generated_code, skips_entries;
    bool is_sampled;    /* so its system calls are worth following, as they are after any pause */
    bool stays_sampled; /* once it has dropped them */
    bool are_busy;      /* other threads pass there all the time */
};

enum site_role {
    SITE_PLAIN,
    SITE_ENTRY, /* which a thread can skip */
    /* The C library's functions that change how SIGTRAP is handled. Their hits are not reported. */
    SITE_SIGNAL_ACTION,
    SITE_SIGNAL_MASK,
};

struct request {
    enum request_kind kind;
    uint64_t subject; /* a thread or a process */
    pid_t pid, root;
    uint64_t address, semaphore;
    enum site_role role;
    bool changes_own_sites;
    struct own_sites own_sites;
    struct watched_wait wait;
};

enum notice_kind {
    NOTICE_REPLY,
    NOTICE_PROCESS_STARTED, /* with its first thread */
    NOTICE_PROCESS_ENDED,
    NOTICE_THREAD_STARTED,
    NOTICE_THREAD_ENDED,
    NOTICE_SUSPENDED,
    NOTICE_CONTINUED,
    NOTICE_PAUSED,
    NOTICE_PAUSE_MISSED,
    NOTICE_HIT,
    NOTICE_DELAYED,
    NOTICE_WAIT_ENDED,
    NOTICE_INTERRUPTED,
    NOTICE_FORKED,
    NOTICE_UNFOLLOWED,
    NOTICE_LAPSED,
    NOTICE_IDLE,
    NOTICE_TERMINATED, /* the tracer got SIGTERM, and is leaving */
};

enum birth { BIRTH_ATTACH, BIRTH_EXEC, BIRTH_FORK, BIRTH_CLONE };
enum death { DEATH_EXIT, DEATH_SIGNAL, DEATH_EXEC, DEATH_RELEASE };

struct notice {
    enum notice_kind kind;
    uint64_t process, thread;
    pid_t pid, tid, root; /* the last is the process that was attached to, or its ancestor */
    double time, resumed; /* the second is that of a hit that did not hold its thread */
    double delays;        /* by stops that were not told of, since the last notice that had any */
    struct queueing queueing;
    double passes; /* the part of the delays that was at the sites of calls */
    pid_t waker;
    bool can_be_watched;
    int failure;
    unsigned attaches; /* how many had been asked for when the tracer fell idle */
    unsigned signals, stops_to_come;
    enum birth birth;
    enum death death;
    bool is_held, is_unstopped;
    const struct architecture *arch;
    struct registers registers;
};
