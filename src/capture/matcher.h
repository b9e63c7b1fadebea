/* Recognises the function in scope among a stack's frames. */
#pragma once

#include "base/map.h"
#include "gdb/stack.h"
#include "profile/names.h"

struct matcher {
    const struct function_spec *function;
    char *wanted;
    struct map aliases; /* frames may know a function by another name, as libc's do */
    uint64_t version;
};

void matcher_init(struct matcher *matcher, const struct function_spec *function);
void matcher_deinit(struct matcher *matcher);

/* Asks GDB for the aliases, if `code_version` (not 0) is not the one that it last did so for. */
void matcher_update(struct matcher *matcher, struct gdb *gdb, uint64_t code_version);

/* The number of frames up to and with the function's outermost one; 0 if it is not there. */
size_t matcher_frames_in_scope(const struct matcher *matcher, const struct gdb_stack *stack);
