/* Connects the GDB engine to its stub, and explains a failure to. */
#pragma once

#include "engine/through_gdb.h"

enum link { LINK_NONE, LINK_NON_STOP, LINK_ALL_STOP };

/* The threads are then stopped. */
enum link link_to_remote(struct gdb *gdb, const struct remote_target *remote, struct error *error);
enum link link_to_local(struct gdb *gdb, pid_t pid, struct error *error);
