/* What GDB reports unasked. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

enum gdb_event_kind {
    GDB_THREAD_CREATED,
    GDB_THREAD_EXITED,
    GDB_PROCESS_EXITED,
    GDB_LIBRARY_NOTICED,
    GDB_BREAKPOINT_FAILED, /* to go in. After an exec, GDB then says no more of the stop */
    /* The rest leave the thread stopped. */
    GDB_BREAKPOINT_HIT,
    GDB_GOT_SIGTRAP, /* which a plain resume would drop */
    GDB_EXECUTED,
    GDB_LIBRARIES_CHANGED,
    GDB_STOPPED,
};

struct gdb_event {
    enum gdb_event_kind kind;
    double time;
    int thread, breakpoint; /* GDB's numbers */
    uint64_t address;
};

/* Does not wait. */
bool gdb_next_event(struct gdb *gdb, struct gdb_event *event);
