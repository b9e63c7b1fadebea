/* What GDB reports unasked. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

enum gdb_event_kind {
    GDB_THREAD_CREATED,
    GDB_THREAD_EXITED,
    GDB_PROCESS_EXITED,
    GDB_LIBRARIES_CHANGED,
    GDB_BREAKPOINT_BOUND,  /* to real code, not to a stub that calls a library */
    GDB_BREAKPOINT_FAILED, /* to go in. After an exec, GDB then says no more of the stop */
    GDB_CHILD_LET_GO,
    GDB_VFORK_CHILD_LET_GO,
    /* The rest leave the thread stopped. */
    GDB_BREAKPOINT_HIT,
    GDB_GOT_SIGSTOP,
    GDB_GOT_SIGTRAP,
    GDB_GOT_JOB_STOP, /* SIGTSTP, SIGTTIN or SIGTTOU. A resume drops these three kinds */
    GDB_GOT_SIGNAL,   /* one that is ignored by default, and yet interrupts a traced thread */
    GDB_STEPPED,
    GDB_EXECUTED,
    GDB_FORKED,
    GDB_VFORKED,
    GDB_STOPPED,
};

struct gdb_event {
    enum gdb_event_kind kind;
    double time;
    int thread, breakpoint; /* GDB's numbers */
    int signal;
    pid_t child;
    uint64_t address;
};

/* Does not wait. */
bool gdb_next_event(struct gdb *gdb, struct gdb_event *event);
/* Tells again of the signal that a thread stands stopped at; without one, as GDB_STOPPED. */
bool gdb_recall_stop(struct gdb *gdb, int thread, struct gdb_event *event);
/* Waits for a thread to stop, and drops the events before that. */
bool gdb_await_stop(struct gdb *gdb, struct gdb_event *event);
