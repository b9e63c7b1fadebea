/* Breakpoints, by GDB's numbers; 0 is none. */
#pragma once

#include <stdint.h>

#include "base/function_spec.h"
#include "gdb/gdb.h"

struct gdb_function_breakpoint {
    int number;
    bool bound;       /* to real code; otherwise it waits for a library */
    uint64_t address; /* of its first location, if only a stub that calls a library; or 0 */
};

struct gdb_function_breakpoint
gdb_break_at_function(struct gdb *gdb, const struct function_spec *function, bool enabled);
/* `thread` is 0 for all. */
int gdb_break_at_address(struct gdb *gdb, uint64_t address, int thread);

/* These wait for the next request, or gdb_flush. */
void gdb_delete_breakpoint(struct gdb *gdb, int number);
void gdb_enable_breakpoint(struct gdb *gdb, int number, bool enabled);
/* Also those that the next three set. */
void gdb_delete_all_breakpoints(struct gdb *gdb);

bool gdb_catch_exec(struct gdb *gdb);
void gdb_catch_forks(struct gdb *gdb);
/* At each vfork, GDB writes two bytes where parent and child stand, and goes on. */
void gdb_patch_at_vforks(struct gdb *gdb, const unsigned char code[2]);
/* Where it last did so, and what was there. */
bool gdb_last_vfork_patch(struct gdb *gdb, uint64_t *address, unsigned char code[2]);
/* If `code` still stands there. */
void gdb_undo_vfork_patch(struct gdb *gdb, const unsigned char code[2]);
/* Of its locations in real code. The caller frees the array. */
uint64_t *gdb_breakpoint_addresses(struct gdb *gdb, int number, size_t *count);
/* Has a thread stop whenever it has loaded or unloaded a library. */
void gdb_stop_at_libraries(struct gdb *gdb, bool stop);
/* Switches off the one location of a breakpoint that is at `address`. */
void gdb_disable_location(struct gdb *gdb, int number, uint64_t address);

/* Calls back with the name that frames have in each function that is meant, unless `found` is NULL.
 * Returns their number. */
size_t gdb_resolve_function(struct gdb *gdb, const struct function_spec *spec,
                            void (*found)(void *context, const char *function), void *context);
