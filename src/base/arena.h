/* Memory that is handed out piece by piece and freed all at once. A zeroed arena is empty. */
#pragma once

#include <stddef.h>

struct arena {
    struct arena_block *newest;
};

/* The memory is zeroed and aligned for pointers and doubles. */
void *arena_alloc(struct arena *arena, size_t size) __attribute__((returns_nonnull));
void *arena_copy(struct arena *arena, const void *data, size_t size);
char *arena_string(struct arena *arena, const char *string, size_t length);
/* Takes over all that `other` handed out, and leaves it empty. */
void arena_adopt(struct arena *arena, struct arena *other);
void arena_deinit(struct arena *arena);
