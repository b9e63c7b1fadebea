/* Connecting to a stub, and running the threads behind it, by GDB's thread numbers. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

bool gdb_prepare_for_control(struct gdb *gdb);

/* `stub` is what follows `target remote`. The threads are then stopped. From then on a thread stops
 * for no signal but SIGTRAP. */
bool gdb_connect(struct gdb *gdb, const char *stub, bool all_stop);
/* Just after that: whether the stub runs another build than the executable that GDB has. */
bool gdb_found_other_program(const struct gdb *gdb);
bool gdb_detach(struct gdb *gdb);

/* For a GDB that only reads: connects, or connects anew, to a Unix socket of ours. */
bool gdb_connect_to_own_stub(struct gdb *gdb, const char *socket, const char *architecture);
/* Has it read registers and memory afresh. */
void gdb_forget_target_state(struct gdb *gdb);

struct gdb_thread {
    int number;
    pid_t tid;
    bool is_stopped;
    char name[64];
};
/* The caller frees the array. */
struct gdb_thread *gdb_list_threads(struct gdb *gdb, size_t *count);

/* With thread 0, all of them in all-stop mode. */
bool gdb_interrupt(struct gdb *gdb, int thread);
/* These return once the thread runs. */
bool gdb_resume(struct gdb *gdb, int thread);
bool gdb_resume_all(struct gdb *gdb);
bool gdb_resume_with_signal(struct gdb *gdb, int thread, int signal);
/* Does not step over a breakpoint at `address`, so that one there is hit at once. */
bool gdb_resume_at(struct gdb *gdb, int thread, uint64_t address);
