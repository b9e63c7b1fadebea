/* Turns an address at which GDB would break into the function's entry and all its code, and tells
 * an inlined copy from a real one. It goes by the debug info, through libdw, or else by the
 * symbols. */
#pragma once

#include "symbols/elf_file.h"

struct extent {
    bool is_inlined;
    uint64_t entry; /* 0 for a part of a function that cannot be called */
    struct address_range *ranges;
    size_t range_count;
};

struct extents;

/* The descriptors, of which the second may be -1, and the name as typed must outlive it. */
struct extents *extents_open(int file, int debug_file, const char *name);
void extents_close(struct extents *extents);

/* Quickest by rising address. The caller frees the ranges. */
struct extent extents_find(struct extents *extents, uint64_t address);
