#include "base/registry.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

static size_t position_of(const struct registry *registry, uint64_t key)
{
    size_t low = 0;
    for (size_t high = registry->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (registry->entries[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

void *registry_add(struct registry *registry, uint64_t key, void *item)
{
    size_t at = position_of(registry, key);
    APPEND(registry->entries, registry->count);
    struct registry_entry *entry = &registry->entries[at];
    memmove(entry + 1, entry, (registry->count - 1 - at) * sizeof *entry);
    *entry = (struct registry_entry){key, item};
    return item;
}

void *registry_find(const struct registry *registry, uint64_t key)
{
    size_t at = position_of(registry, key);
    return at < registry->count && registry->entries[at].key == key ? registry->entries[at].item
                                                                    : NULL;
}

void *registry_remove(struct registry *registry, uint64_t key)
{
    void *item = registry_find(registry, key);
    if (item) {
        size_t at = position_of(registry, key);
        struct registry_entry *entry = &registry->entries[at];
        memmove(entry, entry + 1, (--registry->count - at) * sizeof *entry);
    }
    return item;
}

void *registry_at(const struct registry *registry, size_t index)
{
    return index < registry->count ? registry->entries[index].item : NULL;
}

void registry_deinit(struct registry *registry)
{
    free(registry->entries);
    *registry = (struct registry){0};
}
