/* Keeps the layout of one process up to date, at little cost and without stopping it. */
#pragma once

#include "symbols/generated_code.h"
#include "symbols/layout.h"

struct address_space;

struct address_space *address_space_create(struct code_files *files);
/* For a program that only its controlling GDB can tell of. */
struct address_space *address_space_create_through(struct code_files *files, struct gdb *gdb,
                                                   const char *program);
/* For a new fork: takes over the parent's layout, if that is still its own. */
void address_space_inherit(struct address_space *space, const struct address_space *parent,
                           pid_t tid);
void address_space_destroy(struct address_space *space);

enum freshness {
    AS_LAST_SEEN,
    CHECKED, /* read again if a module has come or gone */
    READ_AGAIN,
};

/* Through any living thread. The layout is valid until the next call, and is the same one for as
 * long as nothing changes. */
struct layout *address_space_layout(struct address_space *space, pid_t tid,
                                    enum freshness freshness);
struct generated_code *address_space_generated_code(const struct address_space *space);
