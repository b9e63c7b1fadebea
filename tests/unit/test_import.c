/* Properties of the readers of other tools' stacks. */
#include <stdio.h>

#include "import/import.h"
#include "unit.h"

static bool import_text(struct profile *profile, const struct text *text)
{
    AUTO_ERROR struct error error = {0};
    FILE *stream = fmemopen(text->data, text->length, "r");
    profile_init(profile);
    bool read = import_stream(profile, stream, "text", &error);
    assert_int_equal(read, error.message == NULL);
    fclose(stream);
    return read;
}

#define ONE_OF(random, choices) (choices)[random_below(random, COUNT_OF(choices))]

static const char *const functions[] = {"f",          "a::b<int (*)(char), 3>::c", "A::operator()",
                                        "operator<<", "(anonymous namespace)::g",  "operator new"};
static const char *const values[] = {"1",
                                     "0x1 \"x) at y.c:1, z=\\\"\"",
                                     "40 '('",
                                     "39 '\\''",
                                     "<optimized out>",
                                     "{a = 1, b = {2, 3}}",
                                     "...",
                                     "0x2 <h(int, char)>",
                                     "<error: Can't read>"};

TEST(frames_come_back_however_they_are_wrapped)
{
    static const char *const gaps[] = {" ", " ", "\n    ", " \r\n\r\n    "};
    struct random random = {1};
    for (int round = 0; round < 1000; round++) {
        AUTO_TEXT struct text text = {0};
        const char *names[4], *given[4][3];
        for (size_t level = 0; level < COUNT_OF(names); level++) {
            names[level] = ONE_OF(&random, functions);
            text_printf(&text, "#%zu  %s%s (", level, random_below(&random, 2) ? "0x12 in " : "",
                        names[level]);
            text_add_string(&text, random_below(&random, 2) ? "\n    " : "");
            for (size_t i = 0; i < COUNT_OF(*given); i++) {
                given[level][i] = ONE_OF(&random, values);
                text_printf(&text, "v%zu=%s%s%s", i, given[level][i], i < 2 ? "," : ")",
                            ONE_OF(&random, gaps));
            }
            text_printf(&text, "at dir/a.c:%zu\n", level + 1);
        }
        struct profile profile;
        assert_true(import_text(&profile, &text));
        assert_int_equal(profile.warning_count, 0);
        assert_int_equal(profile.samples->frame_count, COUNT_OF(names));
        for (size_t level = 0; level < COUNT_OF(names); level++) {
            const struct frame *frame = &profile.samples->frames[level];
            assert_string_equal(frame->place->function, names[level]);
            assert_string_equal(frame->place->file, "dir/a.c");
            assert_int_equal(frame->place->line, level + 1);
            assert_int_equal(frame->variable_count, COUNT_OF(*given));
            for (size_t i = 0; i < COUNT_OF(*given); i++)
                assert_string_equal(frame->variables[i].value, given[level][i]);
        }
        profile_deinit(&profile);
    }
}

TEST(any_text_gives_whole_samples_or_an_error)
{
    static const char *const starts[] = {"#0  ", "#1  0x1 in f (a=", "#0 0x1 ", "    x = ", "a;b",
                                         "",     "Thread 1 (",       "(gdb) ",  "TID "};
    static const char *const ends[] = {"\n", " 3\n", "):\n", ") at a.c:1\n"};
    struct random random = {2};
    for (int round = 0; round < 3000; round++) {
        AUTO_TEXT struct text text = {0};
        for (int line = 0; line < 5; line++) {
            AUTO_FREE char *noise = random_bytes(&random, 6);
            const char *start = ONE_OF(&random, starts);
            text_printf(&text, "%s%s%s", start, noise, ONE_OF(&random, ends));
        }
        struct profile profile;
        bool read = import_text(&profile, &text);
        assert_int_equal(read, profile.sample_count > 0);
        for (size_t i = 0; i < profile.sample_count; i++)
            assert_true(profile.samples[i].frame_count && profile.samples[i].weight);
        profile_deinit(&profile);
    }
}

RUN_TESTS(cmocka_unit_test(frames_come_back_however_they_are_wrapped),
          cmocka_unit_test(any_text_gives_whole_samples_or_an_error))
