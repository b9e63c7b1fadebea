/* Which symbols GDB reads, and questions about them. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* Both affect the files that GDB opens from now on. */
void gdb_use_library_symbols(struct gdb *gdb, bool use);
/* Returns the old setting; the caller frees it. */
char *gdb_swap_debug_directory(struct gdb *gdb, const char *directory);

/* Reads the symbols of the libraries that are already loaded. */
void gdb_read_library_symbols(struct gdb *gdb);
void gdb_read_vdso_symbols(struct gdb *gdb, uint64_t address);

/* Where the program's libraries are. */
void gdb_set_root(struct gdb *gdb, const char *root);
/* Before an attach, so that the process need not wait for it. */
bool gdb_read_executable(struct gdb *gdb, const char *path);
/* Calls back with where the code of each loaded library lies. */
void gdb_list_libraries(struct gdb *gdb,
                        void (*found)(void *context, const char *path, uint64_t start,
                                      uint64_t end),
                        void *context);

/* For a GDB without a process. `bias` is added to the file's addresses. */
bool gdb_place_executable(struct gdb *gdb, const char *path, uint64_t bias);
bool gdb_place_library(struct gdb *gdb, const char *path, uint64_t bias);
bool gdb_remove_library(struct gdb *gdb, uint64_t address_within);

/* Calls back with functions whose names could be `name`, misspelt. */
void gdb_list_similar_functions(struct gdb *gdb, const char *name,
                                void (*found)(void *context, const char *function), void *context);

/* The instruction at `address`, or the call that returns there. NULL if there is none; the caller
 * frees it. */
char *gdb_disassemble(struct gdb *gdb, uint64_t address, bool is_return_address);

/* The first address of the function around `address`, or 0. */
uint64_t gdb_function_start(struct gdb *gdb, uint64_t address);
