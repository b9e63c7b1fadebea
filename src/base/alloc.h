/* Allocators that never return NULL: out of memory, they exit through the atexit handlers. */
#pragma once

#include <stddef.h>

#define COUNT_OF(array) (sizeof(array) / sizeof *(array))
#define PRINTF(string, first) __attribute__((format(printf, string, first)))

/* Frees a pointer when it goes out of scope. */
#define AUTO_FREE __attribute__((cleanup(free_indirect)))
void free_indirect(void *pointer);

/* Grows an array that only APPEND has allocated, and points to its new, zeroed last element. */
#define APPEND(items, count) ((__typeof__(items))array_append(&(items), &(count), sizeof *(items)))
void *array_append(void *items, size_t *count, size_t item_size);

/* qsort, but an empty array may be NULL. */
void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *));
int compare_uint64(const void *a, const void *b);
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

void *xcalloc(size_t count, size_t size) __attribute__((returns_nonnull));
void *xrealloc(void *old, size_t size) __attribute__((returns_nonnull));
char *xstrdup(const char *string) __attribute__((returns_nonnull));
char *xstrndup(const char *string, size_t length) __attribute__((returns_nonnull));
char *xasprintf(const char *format, ...) PRINTF(1, 2) __attribute__((returns_nonnull));

/* Returns what another library allocated, or exits if that is NULL. */
void *allocated(void *memory) __attribute__((returns_nonnull));
void alloc_set_failure_status(int status);
