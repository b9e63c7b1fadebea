/* The engine in which GDB sets the breakpoints and interrupts the threads, through a stub: the
 * user's, for a remote program, or a gdbserver of ours, for a local one. It controls one process.
 */
#pragma once

#include "engine/engine.h"
#include "gdb/settings.h"

/* With `reads_in_place`, a local program is treated as a remote one, as it must be if we do not
 * know its processor. */
struct engine *gdb_engine_create_local(const struct gdb_settings *settings, bool reads_in_place,
                                       struct error *error);

struct remote_target {
    const char *stub, *program, *sysroot; /* the last may be NULL */
    bool all_stop;
};

/* Connects at once, since only then is it known what the engine can do. */
struct engine *gdb_engine_create_remote(const struct gdb_settings *settings,
                                        const struct remote_target *remote, struct error *error);
