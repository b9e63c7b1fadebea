/* Attaching to a process, and running and changing its threads, by GDB's thread numbers. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* Non-stop mode, in which a thread stops only for breakpoints and the signals in gdb_event_kind. */
bool gdb_prepare_for_control(struct gdb *gdb);

/* Returns the thread that is then stopped, or 0. */
int gdb_attach(struct gdb *gdb, pid_t pid);

/* The threads stop in their own time. */
bool gdb_begin_attach(struct gdb *gdb, pid_t pid);
/* `stub` is what follows `target remote`. The threads are then stopped. */
bool gdb_connect(struct gdb *gdb, const char *stub, bool all_stop);
/* Only for a remote program; with thread 0, all of it. */
bool gdb_interrupt(struct gdb *gdb, int thread);
bool gdb_detach(struct gdb *gdb);
/* Also makes GDB notice a process that has ended already. */
void gdb_end_process(struct gdb *gdb);
/* Adds it to those that give GDB_GOT_SIGNAL. */
void gdb_stop_at_signal(struct gdb *gdb, int signal);

struct gdb_thread {
    int number;
    pid_t tid;
    bool is_stopped;
    char name[64];
};
/* The caller frees the array. */
struct gdb_thread *gdb_list_threads(struct gdb *gdb, size_t *count);
/* 0 if the thread has gone. */
pid_t gdb_thread_tid(struct gdb *gdb, int thread);

/* Whether it stands at a SIGSTOP from a user or the program, and not from us or GDB. */
bool gdb_sigstop_is_foreign(struct gdb *gdb, int thread, pid_t driver);
/* The signal that the kernel stopped it at, whatever GDB made of that. */
int gdb_kernel_signal(struct gdb *gdb, int thread);

/* These return once the thread runs. */
bool gdb_resume(struct gdb *gdb, int thread);
bool gdb_resume_all(struct gdb *gdb);
bool gdb_step_instruction(struct gdb *gdb, int thread);
bool gdb_resume_with_signal(struct gdb *gdb, int thread, int signal);
/* Does not step over a breakpoint at `address`, so that one there is hit at once. */
bool gdb_resume_at(struct gdb *gdb, int thread, uint64_t address);
