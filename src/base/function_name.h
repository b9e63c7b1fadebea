/* The names of functions, as compilers write them and as users type them. */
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

/* The length of the name without the marks of a clone, such as ".part.0" and ".cold". */
size_t length_before_clone_marks(const char *name);
