/* The registers of a stopped thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "gdb/gdb.h"

/* Finds GDB's numbers for the named registers of the current program. */
bool gdb_register_numbers(struct gdb *gdb, int thread, const char *const names[], size_t count,
                          int numbers[]);
bool gdb_read_registers(struct gdb *gdb, int thread, const int numbers[], size_t count,
                        uint64_t values[]);
/* Reads PREFIX0, PREFIX1... of 128 bits each. */
bool gdb_read_vector_registers(struct gdb *gdb, int thread, const char *prefix, const char *suffix,
                               size_t count, uint64_t halves[][2]);
/* Through GDB, for a program on another machine. */
bool gdb_read_word(struct gdb *gdb, int thread, uint64_t address, unsigned size, uint64_t *word);
/* To one of 16 bits, such as a probe's semaphore. */
void gdb_add_to_counter(struct gdb *gdb, uint64_t address, int change);
/* Writes those that differ, in one request. */
void gdb_change_registers(struct gdb *gdb, int thread, const char *const names[],
                          const uint64_t from[], const uint64_t to[], size_t count);
