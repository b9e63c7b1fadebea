#include "base/escape.h"

#include <locale.h>
#include <string.h>
#include <wchar.h>
#include <wctype.h>

void use_utf8(void)
{
    static locale_t utf8;
    if (!utf8)
        utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    uselocale(utf8);
}

size_t utf8_next(const char *bytes, wchar_t *character)
{
    if ((unsigned char)*bytes < 0x80) {
        *character = (unsigned char)*bytes;
        return 1;
    }
    size_t length = mbrtowc(character, bytes, strnlen(bytes, 4), &(mbstate_t){0});
    return length <= 4 && *character <= 0x10ffff ? length : 0;
}

static bool is_harmless(wchar_t character)
{
    bool reorders_text = (character >= 0x202a && character <= 0x202e) ||
                         (character >= 0x2066 && character <= 0x2069);
    return iswprint(character) && !reorders_text;
}

static char *escape(const char *bytes, bool only_harmless)
{
    struct text text = {0};
    while (*bytes) {
        wchar_t character;
        size_t length = utf8_next(bytes, &character);
        if (length && (!only_harmless || is_harmless(character))) {
            text_add(&text, bytes, length);
            bytes += length;
        } else {
            text_printf(&text, "\\x%02x", (unsigned char)*bytes++);
        }
    }
    return text_release(&text);
}

char *escape_invalid_utf8(const char *bytes)
{
    return escape(bytes, false);
}

char *escape_for_terminal(const char *bytes)
{
    return escape(bytes, true);
}

void add_shell_word(struct text *text, const char *word)
{
    if (*word && !strpbrk(word, " \t\n\"'\\$`&|;<>()[]{}*?!#~")) {
        text_add_string(text, word);
        return;
    }
    text_add_char(text, '\'');
    for (; *word; word++) {
        if (*word == '\'')
            text_add_string(text, "'\\''");
        else
            text_add_char(text, *word);
    }
    text_add_char(text, '\'');
}

static int step_over_character(const char **text)
{
    wchar_t character;
    size_t length = utf8_next(*text, &character);
    *text += length ? length : 1;
    int width = length ? wcwidth(character) : 1;
    return width < 0 ? 1 : width;
}

int text_width(const char *text)
{
    int width = 0;
    while (*text)
        width += step_over_character(&text);
    return width;
}

size_t text_prefix_fitting(const char *text, int width)
{
    const char *end = text;
    for (const char *next = text; *next && (width -= step_over_character(&next)) >= 0;)
        end = next;
    return end - text;
}
