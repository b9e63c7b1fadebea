#include "analysis/tree.h"

#include <stdlib.h>

static int least_seen_first(const void *a, const void *b)
{
    const struct node *x = *(struct node *const *)a, *y = *(struct node *const *)b;
    return x->seen != y->seen ? COMPARE(x->seen, y->seen) : COMPARE(y, x);
}

static void link_children(struct tree *tree)
{
    AUTO_FREE struct node **order = xcalloc(tree->count, sizeof *order);
    for (size_t i = 1; i < tree->count; i++)
        order[i - 1] = &tree->nodes[i];
    array_sort(order, tree->count - 1, sizeof *order, least_seen_first);
    for (size_t i = 0; i + 1 < tree->count; i++) {
        struct node *parent = &tree->nodes[order[i]->parent];
        order[i]->next_sibling = parent->first_child;
        parent->first_child = order[i] - tree->nodes;
    }
}

/* Within the C library, only the function that was called says what a wait is. */
static size_t frames_folded(const struct selection *selection, const struct sample *sample)
{
    size_t count = 0;
    while (sample->wait_kind && count + 1 < sample->frames_in_scope &&
           !selection->mine[sample->frames[count + 1].place->number] &&
           sample->frames[count + 1].place->module == sample->frames->place->module)
        count++;
    return count;
}

/* How a thread of C++ or Rust was started takes many frames, and says nothing of a blocker. */
static size_t frames_drawn(const struct selection *selection, const struct sample *sample)
{
    size_t all = frames_after_start(sample);
    for (size_t count = all; sample->relation && count; count--) {
        const struct place *place = sample->frames[count - 1].place;
        if (is_own_line(selection, place))
            return count;
    }
    return all;
}

void tree_init(struct tree *tree, const struct selection *selection)
{
    *tree = (struct tree){0};
    struct map paths = {0};
    APPEND(tree->nodes, tree->count)->seen = selection->n;
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        size_t folded = frames_folded(selection, sample);
        for (size_t level = frames_drawn(selection, sample), parent = 0; level-- > folded;) {
            const struct place *place = sample->frames[level].place;
            bool by_address = !place->file && !parent && level &&
                              selection->profile->scope.function && !sample->relation;
            uint64_t key[] = {parent, (uintptr_t)place->function, (uintptr_t)place->file,
                              by_address ? place->offset : place->line};
            size_t index = map_add(&paths, key, sizeof key) + 1;
            if (index == tree->count)
                *APPEND(tree->nodes, tree->count) = (struct node){.place = place, .parent = parent};
            tree->nodes[index].seen += sample->weight;
            tree->nodes[index].waiting += sample->waiting ? sample->weight : 0;
            parent = index;
        }
    }
    map_deinit(&paths);
    link_children(tree);
}

void tree_deinit(struct tree *tree)
{
    free(tree->nodes);
    *tree = (struct tree){0};
}
