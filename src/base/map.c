#include "base/map.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

uint64_t hash_bytes(const char *bytes, size_t length)
{
    uint64_t hash = length;
    for (size_t i = 0; i < length; i += sizeof hash) {
        uint64_t word = 0;
        memcpy(&word, bytes + i, length - i < sizeof word ? length - i : sizeof word);
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32;
    }
    return hash;
}

/* A slot holds a key's number plus one, or zero. */
static uint32_t *slot_for(const struct map *map, const struct map_key *key)
{
    for (uint64_t i = key->hash;; i++) {
        uint32_t *slot = &map->slots[i & (map->slot_count - 1)];
        if (!*slot)
            return slot;
        const struct map_key *other = &map->keys[*slot - 1];
        if (other->hash == key->hash && other->length == key->length &&
            memcmp(other->bytes, key->bytes, key->length) == 0)
            return slot;
    }
}

static void grow(struct map *map)
{
    free(map->slots);
    map->slot_count = map->slot_count ? map->slot_count * 2 : 16;
    map->slots = xcalloc(map->slot_count, sizeof *map->slots);
    for (size_t i = 0; i < map->count; i++)
        *slot_for(map, &map->keys[i]) = i + 1;
}

size_t map_add(struct map *map, const void *key, size_t length)
{
    if (map->count * 2 >= map->slot_count)
        grow(map);
    struct map_key wanted = {key, length, hash_bytes(key, length)};
    uint32_t *slot = slot_for(map, &wanted);
    if (!*slot) {
        wanted.bytes = arena_string(&map->arena, key, length);
        *APPEND(map->keys, map->count) = wanted;
        *slot = map->count;
    }
    return *slot - 1;
}

bool map_find(const struct map *map, const void *key, size_t length, size_t *number)
{
    if (!map->count)
        return false;
    uint32_t slot = *slot_for(map, &(struct map_key){key, length, hash_bytes(key, length)});
    if (slot && number)
        *number = slot - 1;
    return slot != 0;
}

void map_deinit(struct map *map)
{
    free(map->keys);
    free(map->slots);
    arena_deinit(&map->arena);
    *map = (struct map){0};
}
