/* Lends a GDB that can read a held thread. For a local program that is one of ours, through the
 * stub: it can be slow, crash or be killed at the cost of some values, and is then replaced.
 * Otherwise it is the GDB that controls the program. */
#pragma once

#include "capture/roster.h"
#include "gdb/settings.h"

struct reader;

/* Starts no GDB yet. The settings must outlive it. */
struct reader *reader_create(struct engine *engine, const struct gdb_settings *settings,
                             struct gdb_progress progress);
void reader_destroy(struct reader *reader);

/* These two do ahead what would otherwise hold a thread up. The second reads the symbols of the
 * thread's process, and those around `address` if that is not 0. */
bool reader_start(struct reader *reader, struct error *error);
void reader_prepare(struct reader *reader, const struct followed_thread *thread, uint64_t address,
                    const char *const expressions[], size_t count);

struct loan {
    struct gdb *gdb;
    int thread;
};

/* If this succeeds, reader_end must follow before the thread is resumed. GDB becomes late before
 * the engine would resume the thread by itself. */
bool reader_begin(struct reader *reader, const struct followed_thread *thread,
                  const struct engine_event *stop, struct loan *loan);
/* Returns whether GDB has answered all that it was asked. */
bool reader_end(struct reader *reader, const struct loan *loan);

/* Lets a late GDB catch up. To be called several times a second. */
void reader_poll(struct reader *reader);

struct reader_losses {
    unsigned readings;
    const char *reason; /* NULL if nothing has gone wrong */
};
struct reader_losses reader_losses(const struct reader *reader);
