/* Where GDB would break for a function, a line or a probe. */
#pragma once

#include <stdint.h>

#include "base/function_spec.h"
#include "gdb/gdb.h"

struct gdb_locations {
    struct gdb_location {
        uint64_t address;   /* in a function, after its prologue */
        uint64_t semaphore; /* of a probe, or 0 */
        char *function;     /* as a frame there is called, or "" */
    } * items;
    size_t count;
};

/* Leaves out the stubs that call a library, and the lambdas and local classes of the function. */
struct gdb_locations gdb_find_locations(struct gdb *gdb, const struct function_spec *spec);
void gdb_locations_deinit(struct gdb_locations *locations);
