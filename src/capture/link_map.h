/* A list of libraries for GDB to read, in the loader's own format, at addresses that no program
 * has. The program's own list names files that may be gone or replaced; this names those that we
 * checked. Every GDB understands it, with or without XML support. */
#pragma once

#include "base/text.h"
#include "symbols/layout.h"

struct link_map;

struct link_map *link_map_create(unsigned word_size);
void link_map_destroy(struct link_map *map);

enum link_change {
    LINKS_UNCHANGED,
    LINKS_CHANGED,
    LINKS_RENEWED, /* GDB must first forget the libraries that it has */
};
/* A library that the layout lacks stays, for other processes, unless it is in the way. */
enum link_change link_map_update(struct link_map *map, const struct layout *layout);

/* The auxiliary vector that leads GDB to the list. */
void link_map_add_vector(const struct link_map *map, struct text *vector);
/* Returns how much of it lies at `address`. */
size_t link_map_read(const struct link_map *map, uint64_t address, void *bytes, size_t size);
/* The library of the entry at `address`; NULL for the first entry, which is the executable's. */
const struct code_file *link_map_file_of(const struct link_map *map, uint64_t address);
/* Counts from 0 among the libraries that have thread-local variables; NULL past the last. */
const struct code_file *link_map_thread_local_file(const struct link_map *map, uint64_t index);
