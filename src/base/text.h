/* A growing string, and questions about strings. A zeroed text is empty. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/alloc.h"

struct text {
    char *data;
    size_t length, capacity;
};

#define AUTO_TEXT __attribute__((cleanup(text_deinit)))

void text_add(struct text *text, const void *bytes, size_t length);
void text_add_string(struct text *text, const char *string);
void text_add_char(struct text *text, char character);
void text_printf(struct text *text, const char *format, ...) PRINTF(2, 3);
void text_vprintf(struct text *text, const char *format, va_list arguments) PRINTF(2, 0);
void text_truncate(struct text *text, size_t length);
/* Never NULL; valid until the text changes. */
const char *text_string(const struct text *text) __attribute__((returns_nonnull));
/* Empties the text; the caller frees the result. */
char *text_release(struct text *text);
void text_deinit(struct text *text);

/* Two NULLs are the same; NULL and a string are not. */
bool same_string(const char *a, const char *b);
bool starts_with(const char *string, const char *prefix);
/* The list ends with NULL. */
bool starts_with_any(const char *text, const char *const prefixes[]);
bool ends_with(const char *string, const char *suffix);
/* Whether `end` is the last one or more whole components of `path`. */
bool path_ends_with(const char *path, const char *end);
const char *path_basename(const char *path);
/* $TMPDIR, or /tmp. */
const char *temporary_folder(void);
/* "s" unless the count is one. */
const char *plural(size_t count);
