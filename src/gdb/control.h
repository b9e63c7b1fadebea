/* Attaching to a process, and running and changing its threads, by GDB's thread numbers. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* Non-stop mode, in which only SIGSTOP, SIGTRAP and breakpoints stop a thread. */
bool gdb_prepare_for_control(struct gdb *gdb);

/* Returns the thread that is then stopped, or 0. */
int gdb_attach(struct gdb *gdb, pid_t pid);

/* 0 if the thread has gone. */
pid_t gdb_thread_tid(struct gdb *gdb, int thread);

/* All three return once the thread runs. */
bool gdb_resume(struct gdb *gdb, int thread);
bool gdb_resume_with_sigtrap(struct gdb *gdb, int thread);
/* Does not step over a breakpoint at `address`, so that one there is hit at once. */
bool gdb_resume_at(struct gdb *gdb, int thread, uint64_t address);
