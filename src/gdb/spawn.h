/* Starts GDB apart from the program: its own session, descriptors, signals and environment. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

/* `streams` become descriptors 0, 1 and 2. Returns the process id, or -1 with errno set. */
pid_t gdb_spawn(const char *const arguments[], const int streams[3], bool may_download);

/* The seconds that a brief request may take: 10, or MIDSTRIDE_GDB_TIMEOUT. */
double gdb_basic_deadline(void);
