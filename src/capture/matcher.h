/* Recognises the functions in scope among a stack's frames, by their names. */
#pragma once

#include "base/map.h"
#include "capture/capture.h"
#include "symbols/finder.h"

struct matcher {
    struct sought {
        const struct function_spec *spec;
        char *name;
        struct map aliases; /* frames may know a function by another name, as libc's do */
        size_t aliases_read;
    } * functions;
    size_t count;
};

struct match {
    size_t frames; /* up to and with the outermost one in scope; 0 if there is none */
    size_t function;
};

void matcher_init(struct matcher *matcher, const struct capture_options *options);
void matcher_deinit(struct matcher *matcher);

/* Takes over the aliases that have been found since. */
void matcher_update(struct matcher *matcher, const struct finder *finder);

struct match matcher_find(const struct matcher *matcher, const struct gdb_stack *stack);
