#include <math.h>

#include "analysis/estimate.h"
#include "unit.h"

TEST(two_of_four)
{
    struct estimate estimate = estimate_of(2, 4, NO_CLUMPS);
    assert_float_equal(estimate.share, 0.5, 1e-9);
    assert_float_equal(estimate.low, 0.18926, 1e-5);
    assert_float_equal(estimate.high, 0.81074, 1e-5);
    assert_float_equal(speedup_from(estimate.share), 2, 1e-9);
}

TEST(the_ends_have_closed_forms)
{
    for (uint64_t n = 0; n < 10000000; n = n * 3 + 1) {
        assert_true(fabs(estimate_of(n, n, NO_CLUMPS).low - pow(0.05, 1 / (n + 1.0))) < 1e-8);
        assert_true(fabs(estimate_of(0, n, NO_CLUMPS).high - (1 - pow(0.05, 1 / (n + 1.0)))) <
                    1e-8);
    }
}

TEST(many_samples_give_the_normal_range)
{
    double half_width = 1.644854 * sqrt(0.3 * 0.7 / 1e6);
    assert_float_equal(estimate_of(300000, 1000000, NO_CLUMPS).low, 0.3 - half_width, 2e-6);
    assert_float_equal(estimate_of(300000, 1000000, NO_CLUMPS).high, 0.3 + half_width, 2e-6);
}

TEST(samples_that_all_came_ten_at_a_time_count_a_tenth)
{
    struct estimate clumped = estimate_of(300, 1000, (struct clumps){1, 10});
    struct estimate few = estimate_of(30, 100, NO_CLUMPS);
    assert_float_equal(clumped.share, 301.0 / 1002, 1e-9);
    assert_float_equal(clumped.low, few.low, 1e-6);
    assert_float_equal(clumped.high, few.high, 1e-6);
}

TEST(a_range_holds_its_estimate_and_clumps_never_narrow_it)
{
    struct random random = {1};
    for (int i = 0; i < 500; i++) {
        uint64_t of = random_below(&random, 3000), seen = random_below(&random, of + 1);
        struct clumps clumps = {random_uniform(&random), 1 + 100 * random_uniform(&random)};
        struct estimate plain = estimate_of(seen, of, NO_CLUMPS),
                        wide = estimate_of(seen, of, clumps);
        assert_true(0 < wide.low && wide.low <= wide.share && wide.share <= wide.high &&
                    wide.high < 1);
        assert_true(wide.high - wide.low >= plain.high - plain.low - 1e-9);
        assert_true(share_is_at_least(seen, of, clumps) <=
                    share_is_at_least(seen, of, NO_CLUMPS) + 1e-9);
    }
}

RUN_TESTS(cmocka_unit_test(samples_that_all_came_ten_at_a_time_count_a_tenth),
          cmocka_unit_test(a_range_holds_its_estimate_and_clumps_never_narrow_it),
          cmocka_unit_test(two_of_four), cmocka_unit_test(the_ends_have_closed_forms),
          cmocka_unit_test(many_samples_give_the_normal_range))
