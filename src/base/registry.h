/* Pointers by number, for things that come and go. A zeroed registry is empty. It does not own what
 * the pointers point to. */
#pragma once

#include <stddef.h>
#include <stdint.h>

struct registry {
    struct registry_entry {
        uint64_t key;
        void *item;
    } * entries; /* by rising key */
    size_t count;
};

/* The key must be new. Returns the item. */
void *registry_add(struct registry *registry, uint64_t key, void *item);
/* Both return NULL for an unknown key. */
void *registry_find(const struct registry *registry, uint64_t key);
void *registry_remove(struct registry *registry, uint64_t key);
/* NULL past the last item. */
void *registry_at(const struct registry *registry, size_t index);
void registry_deinit(struct registry *registry);

/* A loop over the items, from the highest key down, whose body may remove the current one. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define REGISTRY_EACH(type, name, registry)                                                        \
    for (size_t name##_index = (registry)->count; name##_index-- > 0;)                             \
        for (type *name = registry_at(registry, name##_index); name; name = NULL)
/* NOLINTEND(bugprone-macro-parentheses) */
