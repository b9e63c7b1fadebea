#include "base/arena.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

enum { SMALLEST_BLOCK = 2048, LARGEST_BLOCK = 1 << 20, ALIGNMENT = 8 };

struct arena_block {
    struct arena_block *older;
    size_t used, size;
    _Alignas(ALIGNMENT) char data[];
};

void *arena_alloc(struct arena *arena, size_t size)
{
    size = (size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    struct arena_block *block = arena->newest;
    if (!block || block->size - block->used < size) {
        size_t room = !block                        ? SMALLEST_BLOCK
                      : block->size < LARGEST_BLOCK ? block->size * 2
                                                    : LARGEST_BLOCK;
        if (room < size)
            room = size;
        block = xcalloc(1, sizeof *block + room);
        block->older = arena->newest;
        block->size = room;
        arena->newest = block;
    }
    block->used += size;
    return block->data + block->used - size;
}

void *arena_copy(struct arena *arena, const void *data, size_t size)
{
    return size ? memcpy(arena_alloc(arena, size), data, size) : NULL;
}

char *arena_string(struct arena *arena, const char *string, size_t length)
{
    return memcpy(arena_alloc(arena, length + 1), string, length);
}

void arena_adopt(struct arena *arena, struct arena *other)
{
    struct arena_block **end = &arena->newest;
    while (*end)
        end = &(*end)->older;
    *end = other->newest;
    other->newest = NULL;
}

void arena_deinit(struct arena *arena)
{
    while (arena->newest) {
        struct arena_block *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
}
