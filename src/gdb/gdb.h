/* A GDB process. Every request has a deadline; a GDB that misses one, or exits, is lost for good.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"

enum { GDB_OLDEST_VERSION = 10 };

struct gdb;

/* Whether `path` runs, is GDB, and is new enough. */
bool gdb_check_version(const char *path, struct error *error);

/* The caller must have SIGPIPE blocked or ignored. */
struct gdb *gdb_create(const char *path, struct error *error);
/* Ends GDB's input, so that it removes its breakpoints and detaches. */
void gdb_hang_up(struct gdb *gdb);
/* Hangs up first. */
void gdb_destroy(struct gdb *gdb);
/* Only for a GDB that controls no program. */
void gdb_kill(struct gdb *gdb);

/* Sends the requests that need no answer, which otherwise go with the next that does. */
void gdb_flush(struct gdb *gdb);

pid_t gdb_pid(const struct gdb *gdb);
/* Becomes readable when there may be events. */
int gdb_descriptor(const struct gdb *gdb);
/* Whether there may be some that were already read from it. */
bool gdb_has_notices(const struct gdb *gdb);
bool gdb_is_lost(const struct gdb *gdb);
/* Why the last request failed, or why GDB was lost. */
const char *gdb_error(const struct gdb *gdb);
