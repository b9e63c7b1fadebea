/* Lets GDB find debug files by their build ids, however they are named and wherever they lie. */
#pragma once

#include <stddef.h>

/* Makes a temporary folder of links to the files with symbols under `folders`, and returns its
 * path, or NULL. */
char *debug_index_create(const char *const folders[], size_t count);
void debug_index_destroy(char *index);
