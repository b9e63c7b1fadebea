/* Names and values are arbitrary bytes. These turn them into UTF-8 text; callers free results. */
#pragma once

#include <stddef.h>

#include "base/text.h"

/* Makes this thread read UTF-8, whatever the user's locale, which is left for the program. */
void use_utf8(void);

/* The length of the character at `bytes`, or 0 if it is not valid UTF-8. */
size_t utf8_next(const char *bytes, wchar_t *character);

/* Bytes that are not UTF-8 become \xNN. */
char *escape_invalid_utf8(const char *bytes);
/* So do control characters, so that the result is one line that cannot steer a terminal. */
char *escape_for_terminal(const char *bytes);
/* Adds a word, in quotes if a shell would need them. */
void add_shell_word(struct text *text, const char *word);

/* The columns that terminal-safe text takes. */
int text_width(const char *text);
/* The length in bytes of the longest start of `text` that fits in `width` columns. */
size_t text_prefix_fitting(const char *text, int width);
