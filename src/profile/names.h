/* The names of threads, values and files. */
#pragma once

#include <stdbool.h>

/* By its id, its name or a glob. The name may be NULL. */
bool thread_matches(const char *pattern, int tid, const char *name);

/* The value without the address before a string or a reference. It points into `value`. */
const char *value_without_address(const char *value);

/* Whether they came with the system or the compiler, by their paths, which may be NULL. */
bool is_system_source(const char *file);
bool is_system_library(const char *module);
