/* What every unit test includes; cmocka needs these before it. */
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>
#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "base/random.h"
#include "base/text.h"

#define TEST(name) static void name(void **state __attribute__((unused)))

#define RUN_TESTS(...)                                                                             \
    int main(void)                                                                                 \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        use_utf8();                                                                                \
        return cmocka_run_group_tests(tests, NULL, NULL);                                          \
    }

static inline void assert_made(char *made, const char *expected)
{
    assert_string_equal(made, expected);
    free(made);
}

/* Any bytes but NUL, with those that mean something to a parser made common. */
static inline char *random_bytes(struct random *random, size_t longest)
{
    static const char *const pieces[] = {
        "\"", "\\", "\n", "\r", "\t", "<",     ">", "&",  "]]>",          "\\x41",       " ",
        "{",  "}",  "[",  ",",  "=",  "\033[", "é", "日", "\xef\xbf\xbe", "\xed\xa0\x80"};
    struct text text = {0};
    for (size_t left = random_below(random, longest + 1); left > 0; left--) {
        if (random_below(random, 2))
            text_add_string(&text, pieces[random_below(random, COUNT_OF(pieces))]);
        else
            text_add_char(&text, (char)(1 + random_below(random, 255)));
    }
    return text_release(&text);
}
