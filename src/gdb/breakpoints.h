/* Breakpoints, by GDB's numbers; 0 is none. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* `thread` is 0 for all. */
int gdb_break_at_address(struct gdb *gdb, uint64_t address, int thread);
/* At a plain C name of our own choosing, now or once a library brings it. */
int gdb_break_at_name(struct gdb *gdb, const char *function);
bool gdb_catch_exec(struct gdb *gdb);

/* These wait for the next request, or gdb_flush. */
void gdb_delete_breakpoint(struct gdb *gdb, int number);
void gdb_enable_breakpoint(struct gdb *gdb, int number, bool enabled);
/* Also the catching of an exec. */
void gdb_delete_all_breakpoints(struct gdb *gdb);
/* Has a thread stop whenever it has loaded or unloaded a library. */
void gdb_stop_at_libraries(struct gdb *gdb, bool stop);
