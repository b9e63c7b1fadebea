/* Reads a thread that GDB has stopped, and restarts a call that the stop made fail with EINTR. */
#pragma once

#include "gdb/gdb.h"
#include "linux/arch.h"

struct gdb_processor {
    const struct architecture *arch; /* NULL if we do not know it, or GDB lacks its registers */
    int register_numbers[MAX_REGISTERS];
};

void gdb_processor_init(struct gdb_processor *processor, struct gdb *gdb, int thread,
                        const struct architecture *arch);

/* What a thread's earlier stops have shown. Zeroed, it has had none. */
struct stop_history {
    double first_restart;
    uint64_t blocks, sp;
    int syscall, restarted_call;
};

/* `tid` is 0 if /proc does not show the thread. Fails if the thread has gone. */
bool gdb_stop_read(struct gdb *gdb, const struct gdb_processor *processor, int thread, pid_t tid,
                   struct stop_history *history, struct registers *registers);
