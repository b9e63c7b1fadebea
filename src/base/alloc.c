#include "base/alloc.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failure_status = EXIT_FAILURE;

void alloc_set_failure_status(int status)
{
    failure_status = status;
}

void *allocated(void *memory)
{
    if (!memory) {
        fputs("midstride: out of memory\n", stderr);
        exit(failure_status);
    }
    return memory;
}

void free_indirect(void *pointer)
{
    void *memory;
    memcpy(&memory, pointer, sizeof memory);
    free(memory);
}

void *array_append(void *items, size_t *count, size_t item_size)
{
    char *array;
    memcpy(&array, items, sizeof array);
    /* The capacity is implied: the next power of two. */
    if ((*count & (*count - 1)) == 0) {
        array = allocated(reallocarray(array, *count ? *count * 2 : 1, item_size));
        memcpy(items, &array, sizeof array);
    }
    return memset(array + (*count)++ * item_size, 0, item_size);
}

void array_sort(void *items, size_t count, size_t item_size,
                int (*compare)(const void *, const void *))
{
    if (count)
        qsort(items, count, item_size, compare);
}

void *xcalloc(size_t count, size_t size)
{
    return allocated(calloc(count ? count : 1, size));
}

void *xrealloc(void *old, size_t size)
{
    return allocated(realloc(old, size ? size : 1));
}

char *xstrdup(const char *string)
{
    return allocated(strdup(string));
}

char *xstrndup(const char *string, size_t length)
{
    return allocated(strndup(string, length));
}

char *xasprintf(const char *format, ...)
{
    char *string;
    va_list arguments;
    va_start(arguments, format);
    int length = vasprintf(&string, format, arguments);
    va_end(arguments);
    return allocated(length < 0 ? NULL : string);
}

int compare_uint64(const void *a, const void *b)
{
    return COMPARE(*(const uint64_t *)a, *(const uint64_t *)b);
}
