#include "base/duration.h"
#include "base/histogram.h"
#include "base/spelling.h"
#include "unit.h"

TEST(reads_and_writes_times)
{
    static const struct {
        const char *typed, *shown;
    } good[] = {{"500us", "500 us"}, {"20ms", "20 ms"}, {"1.5s", "1.5 s"},   {"2m", "120 s"},
                {"3", "3.0 s"},      {".5", "500 ms"},  {"0.9999", "1.0 s"}, {"2 ms", "2.0 ms"}};
    static const char *const bad[] = {"",    "ms",   "-1s",   "1,5s",      "nan",
                                      "inf", "0x10", "1e999", "5 parsecs", " 1"};
    double seconds;
    for (size_t i = 0; i < COUNT_OF(good); i++) {
        assert_true(duration_parse(good[i].typed, &seconds));
        assert_string_equal(format_duration(seconds).text, good[i].shown);
    }
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        assert_false(duration_parse(bad[i], &seconds));
}

TEST(terminal_text_has_no_controls)
{
    assert_made(escape_for_terminal("größe\033[2J\n\xff\xc2\x9b"),
                "größe\\x1b[2J\\x0a\\xff\\xc2\\x9b");
    assert_int_equal(text_width("a日本"), 5);
    assert_int_equal(text_prefix_fitting("a日本", 4), 4);
    struct random random = {1};
    for (int i = 0; i < 1000; i++) {
        AUTO_FREE char *bytes = random_bytes(&random, 20);
        AUTO_FREE char *safe = escape_for_terminal(bytes);
        wchar_t character;
        for (size_t at = 0, length; safe[at]; at += length) {
            assert_true(length = utf8_next(safe + at, &character));
            assert_true(character >= ' ' && (character < 0x7f || character > 0x9f));
        }
    }
}

static char *suggest(const char *typed)
{
    static const char *const names[] = {"show_customer", "save_order", "shop::Cart::total<int>",
                                        "fdatasync", "main"};
    struct suggestions close = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        suggestions_consider(&close, names[i]);
    return suggestions_finish(&close);
}

TEST(suggests_close_names_only)
{
    assert_made(suggest("show_costumer"), " Did you mean show_customer?");
    assert_made(suggest("SaveOrder"), " Did you mean save_order?");
    assert_made(suggest("totla"), " Did you mean shop::Cart::total<int>?");
    assert_made(suggest("fsync"), " Did you mean fdatasync?");
    assert_made(suggest("unrelated"), "");
}

TEST(histogram_quantiles_are_within_one_percent)
{
    struct histogram times = {0};
    for (int i = 1; i <= 100000; i++)
        histogram_add(&times, i * 1e-5);
    assert_float_equal(histogram_quantile(&times, 0.5), 0.5, 0.005);
    assert_float_equal(histogram_quantile(&times, 0.99), 0.99, 0.01);
    assert_float_equal(histogram_quantile(&times, 1), 1, 1e-9);
    assert_float_equal(times.total, 50000.5, 0.01);
    assert_in_range(times.bin_count, 100, 1200);
    histogram_deinit(&times);
}

TEST(a_spread_choice_is_exact_fair_and_even)
{
    enum { COUNT = 17, WANTED = 10, ROUNDS = 20000 };
    struct random random = {7};
    unsigned times_chosen[COUNT] = {0};
    for (int round = 0; round < ROUNDS; round++) {
        AUTO_FREE bool *chosen = random_spread_choice(&random, COUNT, WANTED);
        size_t so_far = 0;
        for (size_t i = 0; i < COUNT; i++) {
            times_chosen[i] += chosen[i];
            so_far += chosen[i];
            assert_float_equal(so_far, (i + 1.0) * WANTED / COUNT, 1.99);
        }
        assert_int_equal(so_far, WANTED);
    }
    for (size_t i = 0; i < COUNT; i++)
        assert_float_equal(times_chosen[i] / (double)ROUNDS, WANTED / (double)COUNT, 0.015);
}

RUN_TESTS(cmocka_unit_test(reads_and_writes_times), cmocka_unit_test(terminal_text_has_no_controls),
          cmocka_unit_test(suggests_close_names_only),
          cmocka_unit_test(histogram_quantiles_are_within_one_percent),
          cmocka_unit_test(a_spread_choice_is_exact_fair_and_even))
