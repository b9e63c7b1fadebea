/* Numbers distinct keys 0, 1, 2... in the order first seen. A zeroed map is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "base/arena.h"

struct map {
    struct map_key {
        const char *bytes; /* the map's own copy, aligned, with a NUL after it */
        size_t length;
        uint64_t hash;
    } * keys;
    size_t count;
    uint32_t *slots;
    size_t slot_count;
    struct arena arena;
};

/* The key's number, which is the old `count` if the key is new. */
size_t map_add(struct map *map, const void *key, size_t length);
bool map_find(const struct map *map, const void *key, size_t length, size_t *number);
void map_deinit(struct map *map);

uint64_t hash_bytes(const char *bytes, size_t length);
