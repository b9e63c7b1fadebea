#include <math.h>

#include "analysis/estimate.h"
#include "unit.h"

TEST(two_of_four)
{
    struct estimate estimate = estimate_of(2, 4);
    assert_float_equal(estimate.share, 0.5, 1e-9);
    assert_float_equal(estimate.low, 0.18926, 1e-5);
    assert_float_equal(estimate.high, 0.81074, 1e-5);
    assert_float_equal(speedup_from(estimate.share), 2, 1e-9);
}

TEST(the_ends_have_closed_forms)
{
    for (uint64_t n = 0; n < 10000000; n = n * 3 + 1) {
        assert_true(fabs(estimate_of(n, n).low - pow(0.05, 1 / (n + 1.0))) < 1e-8);
        assert_true(fabs(estimate_of(0, n).high - (1 - pow(0.05, 1 / (n + 1.0)))) < 1e-8);
    }
}

TEST(many_samples_give_the_normal_range)
{
    double half_width = 1.644854 * sqrt(0.3 * 0.7 / 1e6);
    assert_float_equal(estimate_of(300000, 1000000).low, 0.3 - half_width, 2e-6);
    assert_float_equal(estimate_of(300000, 1000000).high, 0.3 + half_width, 2e-6);
}

RUN_TESTS(cmocka_unit_test(two_of_four), cmocka_unit_test(the_ends_have_closed_forms),
          cmocka_unit_test(many_samples_give_the_normal_range))
