/* Following some calls: the stops keep to their share, and every call has the same chance. */
#include <math.h>

#include "scope/ration.h"
#include "unit.h"

static const double share = 0.04, stop = 150e-6, seconds = 60;

struct outcome {
    double held;
    double calls[2], estimates[2]; /* of those that follow a quick call, and a long one */
};

/* One call in fifty is long. */
static struct outcome serve(uint64_t seed, double quick_call)
{
    struct outcome outcome = {0};
    struct random random = {~seed};
    struct ration *ration = ration_create((struct ration_options){share, 0.02, seed}, NULL, 0);
    bool follows_long = false;
    for (double now = 0, due = INFINITY; now < seconds;) {
        while (due <= now)
            due = ration_keep_time(ration, due);
        double scale = ration_is_open(ration) ? ration_admit(ration, 1, now) : 0;
        if (ration_is_open(ration)) {
            outcome.held += stop;
            if (ration_charge(ration, 1, stop, now += stop))
                ration_tighten(ration, now);
            due = ration_keep_time(ration, now);
        }
        outcome.calls[follows_long]++;
        outcome.estimates[follows_long] += scale;
        follows_long = random_below(&random, 50) == 0;
        now += quick_call * (follows_long ? 50 : 0.5 + random_uniform(&random));
    }
    ration_destroy(ration);
    return outcome;
}

TEST(stops_keep_to_their_share)
{
    for (uint64_t seed = 1; seed <= 6; seed++)
        assert_float_equal(serve(seed, 10e-6 * pow(2, (double)seed)).held / seconds, 0.7 * share,
                           0.3 * share);
}

TEST(a_call_that_follows_a_long_one_is_no_likelier_to_be_followed)
{
    double ratios[2] = {0};
    for (uint64_t seed = 1; seed <= 10; seed++) {
        struct outcome outcome = serve(seed, 100e-6);
        for (size_t i = 0; i < 2; i++)
            ratios[i] += outcome.estimates[i] / outcome.calls[i] / 10;
    }
    assert_float_equal(ratios[0], 1, 0.03);
    assert_float_equal(ratios[1], 1, 0.1);
}

TEST(calls_that_fit_are_all_followed)
{
    struct outcome outcome = serve(1, 10e-3);
    assert_float_equal(outcome.estimates[0], outcome.calls[0], 0);
    assert_float_equal(outcome.held, stop * (outcome.calls[0] + outcome.calls[1]), 1e-6);
}

RUN_TESTS(cmocka_unit_test(stops_keep_to_their_share),
          cmocka_unit_test(a_call_that_follows_a_long_one_is_no_likelier_to_be_followed),
          cmocka_unit_test(calls_that_fit_are_all_followed))
