/* Which symbols GDB reads, and questions about them. */
#pragma once

#include <stdint.h>

#include "gdb/gdb.h"

/* Joined by colons. The caller frees them. */
char *gdb_debug_directories(struct gdb *gdb);
void gdb_set_debug_directories(struct gdb *gdb, const char *directories);

/* Reads the symbols of the libraries that are already loaded. */
void gdb_read_library_symbols(struct gdb *gdb);
void gdb_forget_libraries(struct gdb *gdb);
/* Reads now what the first question about this code would have to. */
void gdb_read_symbols_around(struct gdb *gdb, uint64_t address);
void gdb_read_symbols_for(struct gdb *gdb, const char *expression);

/* Where the program's libraries are. */
void gdb_set_root(struct gdb *gdb, const char *root);
/* In place of the one that it had. */
bool gdb_read_executable(struct gdb *gdb, const char *path);
/* Calls back with where the code of each loaded library lies. */
void gdb_list_libraries(struct gdb *gdb,
                        void (*found)(void *context, const char *path, uint64_t start,
                                      uint64_t end),
                        void *context);

/* For a GDB without a process. `bias` is added to the file's addresses. */
bool gdb_place_executable(struct gdb *gdb, const char *path, uint64_t bias);
/* The same for its symbols alone, where a stub serves the code. */
bool gdb_place_symbols(struct gdb *gdb, const char *path, uint64_t bias);
bool gdb_place_library(struct gdb *gdb, const char *path, uint64_t bias);
bool gdb_remove_library(struct gdb *gdb, uint64_t address_within);

/* Calls back with functions whose names could be `name`, misspelt. */
void gdb_list_similar_functions(struct gdb *gdb, const char *name,
                                void (*found)(void *context, const char *function), void *context);

/* The instruction at `address`, or the call that returns there. NULL if there is none; the caller
 * frees it. */
char *gdb_disassemble(struct gdb *gdb, uint64_t address, bool is_return_address);

/* The name of the function that begins there, or "". The caller frees it. */
char *gdb_symbol_at(struct gdb *gdb, uint64_t address);
/* The first address of the function around `address`, or 0. */
uint64_t gdb_function_start(struct gdb *gdb, uint64_t address);
/* The symbol itself, if it is not mangled. The caller frees it. */
char *gdb_demangle(struct gdb *gdb, const char *symbol);
