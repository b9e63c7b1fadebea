/* Tells the driver when a wait ends, and which thread ended it. That is the followed thread that
 * woke the futex or used the other end, or else the only thread that could have done so unseen. */
#pragma once

#include "tracer/protocol.h"

struct thread_watch {
    bool is_open;
    struct watched_wait wait;
    double since;
    bool is_seen; /* each of the thread's system calls is, and has been since: */
    double seen_since;
};

/* The last few calls of followed threads that may have ended a wait. */
struct wakes {
    struct wake {
        pid_t pid, tid;
        uint64_t futex; /* or 0 for a transfer */
        int descriptor;
        bool sends;
        double time;
    } calls[256];
    size_t count;
};

struct tracees;
struct thread;

/* For a thread that is held in a wait, or one that is already watched. */
void wakes_watch(struct thread *thread, const struct watched_wait *wait);
void wakes_on_resume(struct thread *thread, bool follows_calls);
void wakes_on_entry(struct tracees *tracees, const struct thread *thread, double time);
void wakes_on_exit(struct tracees *tracees, struct thread *thread, double time);
void wakes_on_signal(struct tracees *tracees, struct thread *thread, int signal);
void wakes_on_thread_end(const struct thread *thread);
