/* A GDB process. Every request has a deadline; a GDB that misses one, or exits, is lost for good.
 * While a thread is held, a caller can set an earlier limit, which only makes GDB late. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/error.h"

/* GDB 10 loses the stop that completes an attach, and 11 misreads the C libraries of today. */
enum { GDB_OLDEST_VERSION = 12 };

struct gdb;

/* Whether `path` runs, is GDB, and is new enough. */
bool gdb_check_version(const char *path, struct error *error);

/* The caller must have SIGPIPE blocked or ignored. */
struct gdb *gdb_create(const char *path, bool may_download, struct error *error);
/* If it may download at all. Fails if it was built without that. */
bool gdb_use_debuginfod(struct gdb *gdb, bool use);
/* Waits until it has done what it is in the middle of. One that has hung is lost afterwards. */
void gdb_check_alive(struct gdb *gdb);
/* Ends its input, so that it takes its breakpoints out and detaches, and waits for that. */
void gdb_destroy(struct gdb *gdb);
/* Only for a GDB that controls no program. */
void gdb_kill(struct gdb *gdb);

/* Something that GDB depends on, and that we must serve while we wait for GDB. */
struct gdb_companion {
    int (*descriptor)(void *context);
    void (*serve)(void *context);
    void *context;
};
void gdb_set_companion(struct gdb *gdb, struct gdb_companion companion);

/* Is called several times a second while GDB is busy with symbols. It returns whether whatever
 * waits for us has been made to wait on. */
struct gdb_progress {
    bool (*report)(void *context);
    void *context;
};
void gdb_set_progress(struct gdb *gdb, struct gdb_progress progress);

/* Past this time, GDB is late: requests fail at once until it has caught up. 0 lifts the limit. */
void gdb_set_time_limit(struct gdb *gdb, double time);
/* Does not wait. A GDB that stays late for longer than its deadline is lost. */
bool gdb_catch_up(struct gdb *gdb);
/* For one that has not been asked anything lately. Does not wait either. */
void gdb_notice_death(struct gdb *gdb);
/* Neither lost nor late. */
bool gdb_is_answering(const struct gdb *gdb);

/* Sends the requests that need no answer, which otherwise go with the next that does. */
void gdb_flush(struct gdb *gdb);

pid_t gdb_pid(const struct gdb *gdb);
/* Becomes readable when there may be events. */
int gdb_descriptor(const struct gdb *gdb);
/* Whether there may be some that were already read from it. */
bool gdb_has_notices(const struct gdb *gdb);
/* For a GDB whose events nobody takes. */
void gdb_forget_notices(struct gdb *gdb);
bool gdb_is_lost(const struct gdb *gdb);
/* The warnings that came with the last request, and what a stub behind a pipe wrote. */
const char *gdb_logged(const struct gdb *gdb);
/* Why the last request failed, or why GDB was lost. */
const char *gdb_error(const struct gdb *gdb);

enum gdb_failure {
    GDB_FAILED_OTHERWISE,
    GDB_UNKNOWN_NAME,
    GDB_MEANINGLESS_HERE, /* an expression that another frame may understand */
    GDB_IN_NARROW_VECTOR, /* these two are of a value whose address was asked for */
    GDB_IN_PARTS,
    GDB_UNKNOWN_REGISTERS,
    GDB_LACKS_NON_STOP,
};
/* What kind of reason gdb_error gives. */
enum gdb_failure gdb_failure(const struct gdb *gdb);
