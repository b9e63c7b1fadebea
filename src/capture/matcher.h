/* Recognises the functions in scope among a stack's frames. */
#pragma once

#include "base/map.h"
#include "capture/capture.h"

struct matcher {
    struct sought {
        const struct function_spec *spec;
        char *name;
        struct map aliases; /* frames may know a function by another name, as libc's do */
    } * functions;
    size_t count;
    uint64_t version;
};

struct match {
    size_t frames; /* up to and with the outermost one in scope; 0 if there is none */
    size_t function;
};

void matcher_init(struct matcher *matcher, const struct capture_options *options);
void matcher_deinit(struct matcher *matcher);

/* Asks GDB for the aliases, if `code_version` (not 0) is not the one that it last did so for. */
void matcher_update(struct matcher *matcher, struct gdb *gdb, uint64_t code_version);

struct match matcher_find(const struct matcher *matcher, const struct gdb_stack *stack);
