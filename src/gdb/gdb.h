/* A GDB process. Every request has a deadline; a GDB that misses one, or exits, is lost for good.
 */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"

/* GDB 10 loses the stop that completes an attach. With 11, children hang and copies crash. */
enum { GDB_OLDEST_VERSION = 12 };

struct gdb;

/* Whether `path` runs, is GDB, and is new enough. */
bool gdb_check_version(const char *path, struct error *error);

/* The caller must have SIGPIPE blocked or ignored. */
struct gdb *gdb_create(const char *path, bool may_download, struct error *error);
/* If it may download at all. Fails if it was built without that. */
bool gdb_use_debuginfod(struct gdb *gdb, bool use);
/* Ends GDB's input, so that it removes its breakpoints and detaches. */
void gdb_hang_up(struct gdb *gdb);
/* Only once its breakpoints are out of the program. */
void gdb_end_by_force(struct gdb *gdb);
/* In a fork of ourselves that is to go on with this GDB if we die. Closes all other descriptors. */
void gdb_take_over(struct gdb *gdb);
/* Waits until it has done what it is in the middle of. One that has hung is lost afterwards. */
void gdb_check_alive(struct gdb *gdb);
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
/* The warnings that came with the last request, and what a stub behind a pipe wrote. */
const char *gdb_logged(const struct gdb *gdb);
/* Why the last request failed, or why GDB was lost. */
const char *gdb_error(const struct gdb *gdb);
