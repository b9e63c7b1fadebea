/* What a call's clock reads, and how labels are grouped. */
#include "profile/labels.h"
#include "record/call_clock.h"
#include "unit.h"

TEST(our_own_delays_never_make_a_call_slow)
{
    struct call_clock clock = {100};
    call_clock_add_delays(&clock, 0.002, (struct queueing){0.012, 0.012, .waking = 0.005});
    assert_float_equal(call_clock_read(&clock, 100.020).seconds, 0.001, 1e-6);
}

TEST(a_wait_for_a_cpu_that_the_thread_has_anyway_is_the_calls_own)
{
    struct call_clock clock = {100};
    call_clock_add_delays(&clock, 0, (struct queueing){0.004, 0.004});
    call_clock_add_delays(&clock, 0, (struct queueing){0, -0.004});
    assert_float_equal(call_clock_read(&clock, 100.020).seconds, 0.020, 1e-6);
}

TEST(an_unseen_start_is_put_in_the_middle_of_a_gap_that_the_call_outlasts)
{
    struct call_time time = call_clock_read(&(struct call_clock){100, 0.004}, 100.020);
    assert_float_equal(time.seconds, 0.022, 1e-6);
    assert_false(time.is_at_least);
    time = call_clock_read(&(struct call_clock){100, 0.040}, 100.001);
    assert_float_equal(time.seconds, 0.001, 1e-6);
    assert_true(time.is_at_least);
}

TEST(numbers_in_labels_are_masked)
{
    static const char *const cases[][2] = {
        {"UPDATE t SET b = b + -4123 WHERE aid = 77;", "UPDATE t SET b = b + # WHERE aid = #;"},
        {"user:12-34", "user:#-#"},
        {"at 0x7ffe12ab", "at 0x#"},
        {"-12", "-12"},
        {"read2 5", "read2 5"},
        {"read2 /tmp/5", "read2 /tmp/#"},
        {"get", "get"}};
    struct profile profile = {.scope.function = "read2, write"};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_made(label_group_name(&profile, cases[i][0]), cases[i][1]);
}

RUN_TESTS(cmocka_unit_test(our_own_delays_never_make_a_call_slow),
          cmocka_unit_test(a_wait_for_a_cpu_that_the_thread_has_anyway_is_the_calls_own),
          cmocka_unit_test(an_unseen_start_is_put_in_the_middle_of_a_gap_that_the_call_outlasts),
          cmocka_unit_test(numbers_in_labels_are_masked))
