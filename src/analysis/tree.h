/* The call tree, by line, from the function in scope inward. Frames without a line go by function,
 * but for those of the function in scope, which go by address. */
#pragma once

#include "analysis/selection.h"

struct node {
    const struct place *place; /* NULL at the root */
    uint64_t seen, waiting;
    size_t parent, first_child, next_sibling; /* indices; 0 for none. Siblings go most seen first */
};

struct tree {
    struct node *nodes; /* the root is first */
    size_t count;
};

void tree_init(struct tree *tree, const struct selection *selection);
void tree_deinit(struct tree *tree);
