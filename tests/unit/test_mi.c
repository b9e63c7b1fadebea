#include "gdb/mi.h"
#include "unit.h"

TEST(reads_a_result_with_repeated_keys)
{
    struct mi_record record;
    mi_record_init(&record,
                   "12^done,stack=[frame={level=\"0\",addr=\"0x1f\"},frame={level=\"1\"}],none=[]");
    assert_int_equal(record.kind, MI_RESULT);
    assert_int_equal(record.token, 12);
    assert_string_equal(record.text, "done");
    const struct mi_value *frame = mi_items(&record.results, "stack");
    assert_int_equal(mi_number(frame, "addr"), 31);
    assert_int_equal(mi_number(frame->next, "level"), 1);
    assert_null(frame->next->next);
    assert_non_null(mi_child(&record.results, "none"));
    assert_null(mi_string(mi_child(&record.results, "missing"), "level"));
    mi_record_deinit(&record);
}

TEST(tells_the_kinds_of_line_apart)
{
    static const struct {
        const char *line, *text;
        enum mi_kind kind;
    } cases[] = {
        {"(gdb) ", "", MI_PROMPT},
        {"*stopped,reason=\"exec\"", "stopped", MI_EXEC},
        {"=thread-created,id=\"2\"", "thread-created", MI_NOTIFY},
        {"~\"a\\tb\\e\\303\\266\\\\\\\"\\n\"", "a\tb\033ö\\\"\n", MI_CONSOLE},
        {"&\"warning\"", "warning", MI_LOG},
        {"a script's print", "a script's print", MI_UNKNOWN},
        {"", "", MI_UNKNOWN},
        {"*stopped,frame={", "*stopped,frame={", MI_UNKNOWN},
        {"~\"unfinished\\", "~\"unfinished\\", MI_UNKNOWN},
        {"7^done,value=\"a\"junk", "error", MI_RESULT},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct mi_record record;
        mi_record_init(&record, cases[i].line);
        assert_int_equal(record.kind, cases[i].kind);
        assert_string_equal(record.text, cases[i].text);
        mi_record_deinit(&record);
    }
}

TEST(deep_nesting_is_an_error)
{
    AUTO_TEXT struct text line = {0};
    text_add_string(&line, "1^done,a=");
    for (int i = 0; i < 100000; i++)
        text_add_char(&line, '[');
    struct mi_record record;
    mi_record_init(&record, text_string(&line));
    assert_string_equal(record.text, "error");
    mi_record_deinit(&record);
}

static void write_value(struct text *line, struct random *random, int depth)
{
    size_t shape = depth < 4 ? random_below(random, 3) : 0;
    if (shape == 0) {
        AUTO_FREE char *bytes = random_bytes(random, 12);
        AUTO_FREE char *quoted = mi_quote(bytes);
        text_add_string(line, quoted);
        return;
    }
    text_add_char(line, shape == 1 ? '{' : '[');
    for (size_t i = 0, count = random_below(random, 4); i < count; i++) {
        text_printf(line, "%s%s", i ? "," : "", shape == 1 ? "key=" : "");
        write_value(line, random, depth + 1);
    }
    text_add_char(line, shape == 1 ? '}' : ']');
}

/* Draws the same numbers as write_value. */
static void check_value(const struct mi_value *value, struct random *random, int depth)
{
    size_t shape = depth < 4 ? random_below(random, 3) : 0;
    if (shape == 0) {
        assert_made(random_bytes(random, 12), value->string);
        return;
    }
    size_t count = random_below(random, 4), found = 0;
    for (const struct mi_value *item = value->first; item; item = item->next, found++) {
        assert_true(same_string(item->name, shape == 1 ? "key" : NULL));
        check_value(item, random, depth + 1);
    }
    assert_int_equal(found, count);
}

TEST(any_value_survives_and_any_cut_of_it_is_an_error)
{
    for (uint64_t seed = 0; seed < 1000; seed++) {
        AUTO_TEXT struct text line = {0};
        text_add_string(&line, "5^done,value=");
        size_t start = line.length;
        struct random random = {seed};
        write_value(&line, &random, 0);
        assert_null(strpbrk(text_string(&line), "\r\n"));
        struct mi_record record;
        mi_record_init(&record, text_string(&line));
        check_value(mi_child(&record.results, "value"), &(struct random){seed}, 0);
        mi_record_deinit(&record);

        text_truncate(&line, start + random_below(&random, line.length - start));
        mi_record_init(&record, text_string(&line));
        assert_string_equal(record.text, "error");
        assert_int_equal(record.token, 5);
        mi_record_deinit(&record);
    }
}

RUN_TESTS(cmocka_unit_test(reads_a_result_with_repeated_keys),
          cmocka_unit_test(tells_the_kinds_of_line_apart),
          cmocka_unit_test(deep_nesting_is_an_error),
          cmocka_unit_test(any_value_survives_and_any_cut_of_it_is_an_error))
