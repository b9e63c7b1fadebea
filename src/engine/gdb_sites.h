/* The GDB engine's sites, as GDB's breakpoints. */
#pragma once

#include "engine/engine.h"

struct gdb_sites;

struct gdb_sites *gdb_sites_create(struct gdb *gdb);
void gdb_sites_destroy(struct gdb_sites *sites);

bool gdb_sites_add(struct gdb_sites *sites, struct engine_site site);
void gdb_sites_remove(struct gdb_sites *sites, uint64_t address);
/* Replaces those of one thread. If one cannot go in, it is left with none. */
bool gdb_sites_set_own(struct gdb_sites *sites, int thread, const struct thread_sites *own);
/* With `code_is_gone`, as after an exec, nothing is written to the program. */
void gdb_sites_remove_all(struct gdb_sites *sites, bool code_is_gone);

/* Switches the entries off, for a lone thread that skips them, or on again. A stub tells of a new
 * thread too late, so they also come on when a thread is about to be made. */
void gdb_sites_mute_entries(struct gdb_sites *sites, bool muted);
/* Whether this breakpoint is the one that watches for that, which has then been dealt with. */
bool gdb_sites_absorb_hit(struct gdb_sites *sites, int breakpoint);
