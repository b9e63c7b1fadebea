/* Requests in MI text, for the typed requests of this folder only. */
#pragma once

#include "gdb/gdb.h"
#include "gdb/mi.h"

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

/* Deadlines, as multiples of the basic one. */
enum gdb_patience { GDB_BRIEF = 1, GDB_MAY_READ_SYMBOLS = 30, GDB_MAY_WAIT_FOR_PEER = 31 };

/* Queues a request and returns its token. Several can be sent before the first is awaited. */
unsigned long gdb_send(struct gdb *gdb, const char *format, ...) PRINTF(2, 3);
/* The results, valid until the next wait, or NULL on an error. Skips earlier tokens' replies. */
const struct mi_value *gdb_await(struct gdb *gdb, unsigned long token, enum gdb_patience patience);
/* Both at once, with time to read symbols. */
const struct mi_value *gdb_request(struct gdb *gdb, const char *format, ...) PRINTF(2, 3);
/* Runs a command of GDB's own language, and returns what it printed, or NULL. */
const char *gdb_console(struct gdb *gdb, const char *format, ...) PRINTF(2, 3);

/* What the last request printed. */
const char *gdb_printed(const struct gdb *gdb);

/* Takes the oldest unrequested record, without waiting. The caller deinits it. */
bool gdb_take_notice(struct gdb *gdb, struct mi_record *notice, double *arrival);
