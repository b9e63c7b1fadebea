#include "analysis/short_name.h"
#include "analysis/values.h"
#include "base/function_name.h"
#include "base/function_spec.h"
#include "capture/effects.h"
#include "profile/names.h"
#include "unit.h"

TEST(names_are_the_same_with_and_without_debug_info)
{
    static const char *const cases[][2] = {
        {"main", "main"},
        {"work.part.0", "work"},
        {"work.isra.0.cold", "work"},
        {"work.constprop", "work"},
        {"main.coldPath", "main.coldPath"},
        {"__GI___libc_read", "__libc_read"},
        {"shop::A::load(int) const [clone .cold]", "shop::A::load"},
        {"unsigned int shop::größe<int>(int, std::pair<a, b> const&)", "shop::größe<int>"},
        {"shop::A::name[abi:cxx11]()", "shop::A::name"},
        {"(anonymous namespace)::anon()", "(anonymous namespace)::anon"},
        {"A::operator()(int) const", "A::operator()"},
        {"A::operator<(A const&)", "A::operator<"},
        {"std::ostream& std::operator<< <char>(std::ostream&, char)", "std::operator<< <char>"},
        {"operator new[](unsigned long)", "operator new[]"},
        {"A::operator unsigned int() const", "A::operator unsigned int"},
        {"f(int)::{lambda(int)#1}::operator()(int) const", "f::{lambda(int)#1}::operator()"},
        {"std::function<void (int)>::operator()(int) const",
         "std::function<void (int)>::operator()"},
        {"<signal handler called>", "<signal handler called>"},
        {"<a::B as core::ops::Fn<()>>::call", "<a::B as core::ops::Fn<()>>::call"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_made(canonical_name(cases[i][0]), cases[i][1]);
        assert_made(canonical_name(cases[i][1]), cases[i][1]);
    }
}

TEST(a_typed_name_may_leave_out_scopes_and_template_arguments)
{
    assert_true(name_means("load", "shop::A::load"));
    assert_true(name_means("A::load", "shop::A<int>::load<char>"));
    assert_true(name_means("f<a,b>", "f<a, b>"));
    assert_false(name_means("load", "reload"));
    assert_false(name_means("load", "load::inner"));
    assert_false(name_means("load", "call<shop::load>"));
    assert_false(name_means("::load", "shop::load"));
    assert_false(name_means("f<int>", "f<char>"));
    assert_false(name_means("operator<", "operator<<"));
}

TEST(a_single_colon_sets_off_a_file)
{
    struct function_spec spec;
    function_spec_init(&spec, "src/a b.cc:shop::load");
    assert_string_equal(spec.file, "src/a b.cc");
    assert_string_equal(spec.name, "shop::load");
    function_spec_deinit(&spec);
    function_spec_init(&spec, "shop::name[abi:cxx11]");
    assert_null(spec.file);
    function_spec_deinit(&spec);
}

TEST(long_names_lose_their_template_arguments_first)
{
    const char *name =
        "std::vector<std::pair<int, std::__cxx11::basic_string<char> > >::operator<<";
    assert_made(short_name(name, 200), name);
    assert_made(short_name(name, 40), "std::vector<std::pair<> >::operator<<");
    assert_made(short_name(name, 20), "vector<>::operator<<");
    assert_made(short_name("app::run::{lambda(std::string, std::string)#3}::operator()", 30),
                "run::{lambda#3}::operator()");
}

TEST(any_bytes_are_a_name)
{
    struct random random = {3};
    for (int i = 0; i < 5000; i++) {
        AUTO_FREE char *bytes = random_bytes(&random, 10);
        AUTO_FREE char *name = xasprintf("%s%s", i % 2 ? "a::operator" : "f(", bytes);
        AUTO_FREE char *canonical = canonical_name(name);
        AUTO_FREE char *shorter = short_name(canonical, 5);
        assert_in_range(strlen(canonical), 1, strlen(name));
        assert_true(strlen(shorter) <= strlen(canonical));
        assert_true(name_means(canonical, canonical));
    }
}

static bool is_noise(const char *value)
{
    struct variable variable = {"x", value, false};
    return variable_is_noise(&(struct frame){.variables = &variable, .variable_count = 1},
                             &variable);
}

TEST(values_that_say_nothing_are_noise)
{
    assert_true(is_noise("<optimized out>"));
    assert_true(is_noise("0x5555 <table+8>"));
    assert_true(is_noise("{next = 0x0, inner = {p = 0x10}}"));
    assert_true(is_noise("\"\\340\\001\\377\\177\""));
    assert_true(is_noise("@0x7ffd"));
    assert_false(is_noise("@0x7ffd: 3"));
    assert_false(is_noise("0"));
    assert_false(is_noise("{next = 0x0, size = 3}"));
    assert_false(is_noise("{name = 0x10 \"a\"}"));
    assert_false(is_noise("{1, 2}"));
    assert_string_equal(value_without_address("0x4020 <buffer> \"text\""), "\"text\"");
    assert_string_equal(value_without_address("@0x7ffd: 3"), "3");
}

TEST(a_watch_may_only_read)
{
    static const char *const reading[] = {"a == b", "a<=b && c != '='", "s[0] >= -1",
                                          "$_streq(s, \"a=\\\"++\")"};
    static const char *const writing[] = {"z=41",    "$rax = 0", "i++",   "--i",
                                          "a <<= 1", "a|=1",     "a===b", "$_shell(\"x\")"};
    for (size_t i = 0; i < COUNT_OF(reading); i++)
        assert_null(expression_side_effect(reading[i]));
    for (size_t i = 0; i < COUNT_OF(writing); i++)
        assert_non_null(expression_side_effect(writing[i]));
}

RUN_TESTS(cmocka_unit_test(names_are_the_same_with_and_without_debug_info),
          cmocka_unit_test(a_typed_name_may_leave_out_scopes_and_template_arguments),
          cmocka_unit_test(a_single_colon_sets_off_a_file),
          cmocka_unit_test(long_names_lose_their_template_arguments_first),
          cmocka_unit_test(any_bytes_are_a_name),
          cmocka_unit_test(values_that_say_nothing_are_noise),
          cmocka_unit_test(a_watch_may_only_read))
