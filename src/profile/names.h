/* The names of functions, threads and values. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Qualified, but without a return type, parameters, ABI tags or the marks of a compiler's clones:
 * the same whether it came from debug info or from a symbol table. The caller frees it. */
char *canonical_name(const char *name);

/* Whether a user who types `wanted` means the canonical `name`. As in GDB, outer scopes and
 * template arguments may be left out. */
bool name_means(const char *wanted, const char *name);

/* If an operator's name begins at `at` in `name`, its length, or else 0. Its < and ( open nothing.
 */
size_t operator_length(const char *name, const char *at);

/* By its id, its name or a glob. The name may be NULL. */
bool thread_matches(const char *pattern, int tid, const char *name);

/* The value without the address before a string or a reference. It points into `value`. */
const char *value_without_address(const char *value);

/* Whether they came with the system or the compiler, by their paths, which may be NULL. */
bool is_system_source(const char *file);
bool is_system_library(const char *module);
