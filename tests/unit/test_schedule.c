#include <math.h>

#include "record/schedule.h"
#include "unit.h"

enum { SLICES = 10 };

TEST(each_cell_has_one_tick_anywhere_in_it)
{
    struct schedule schedule;
    struct tick_owner owner = {.verdict = ACCEPTED};
    unsigned quarters[4] = {0};
    schedule_init(&schedule, (struct schedule_options){
                                 .seed = 1, .first_interval = 1, .fixed_interval = true});
    size_t lane = schedule_enter(&schedule, FREE_PACE, 0);
    for (int cell = 0; cell < 4000; cell++) {
        double tick = schedule_next_tick(&schedule, lane);
        assert_int_equal((int)tick, cell);
        quarters[(int)((tick - cell) * 4)]++;
        schedule_grant(&schedule, lane, tick, &owner);
    }
    assert_int_equal(owner.weight, 4000);
    for (size_t i = 0; i < COUNT_OF(quarters); i++)
        assert_in_range(quarters[i], 880, 1120);
    schedule_deinit(&schedule);
}

/* Calls of any length, far apart, and any number of them. */
TEST(any_run_gives_the_number_wanted_spread_evenly)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct random random = {seed};
        size_t wanted = 1 + random_below(&random, 200), calls = 1 + random_below(&random, 50);
        double seconds = (wanted + 1) * 1e-3 * pow(10, 5 * random_uniform(&random)), now = 0;
        struct tick_owner slices[SLICES] = {0};
        struct schedule schedule;
        schedule_init(&schedule, (struct schedule_options){seed, wanted, 1e-3, false});
        for (size_t call = 0; call < calls * SLICES; call++) {
            size_t lane = schedule_enter(&schedule, FREE_PACE, now += random_uniform(&random));
            schedule_judge(&schedule, &slices[call / calls], ACCEPTED);
            schedule_grant(&schedule, lane, now += seconds / (calls * SLICES),
                           &slices[call / calls]);
            schedule_leave(&schedule, lane, now);
            assert_in_range(schedule.tick_count, 0, 2 * wanted + 1);
        }
        assert_float_equal(schedule_accepted_seconds(&schedule) / seconds, 1, 1e-6);
        schedule_trim(&schedule);
        size_t kept = 0;
        for (size_t i = 0; i < SLICES; i++) {
            assert_float_equal(slices[i].weight, wanted / (double)SLICES, 4);
            kept += slices[i].weight;
        }
        assert_int_equal(kept, wanted);
        schedule_deinit(&schedule);
    }
}

TEST(rejected_ticks_do_not_count_towards_the_number_wanted)
{
    struct schedule schedule;
    struct tick_owner kept = {.verdict = ACCEPTED};
    schedule_init(&schedule, (struct schedule_options){5, 100, 1, false});
    size_t lane = schedule_enter(&schedule, FREE_PACE, 0);
    for (int period = 0; period < 150; period++) {
        struct tick_owner other = {0};
        schedule_grant(&schedule, lane, period * 1000 + 1, &kept);
        schedule_grant(&schedule, lane, period * 1000 + 1000, &other);
        schedule_judge(&schedule, &other, REJECTED);
        schedule_collect(&schedule);
        assert_int_equal(other.weight, 0);
    }
    schedule_leave(&schedule, lane, 150000);
    assert_int_equal(kept.weight, 150);
    assert_float_equal(schedule_accepted_seconds(&schedule), 150, 1e-6);
    schedule_deinit(&schedule);
}

TEST(missed_ticks_take_no_time_out_of_the_scope)
{
    struct schedule schedule;
    struct tick_owner kept = {.verdict = ACCEPTED}, lost = {0};
    schedule_init(&schedule, (struct schedule_options){5, 0, 1, false});
    size_t lane = schedule_enter(&schedule, FREE_PACE, 0);
    schedule_grant(&schedule, lane, 50, &kept);
    schedule_grant(&schedule, lane, 80, &lost);
    schedule_miss(&schedule, &lost);
    schedule_collect(&schedule);
    assert_true(schedule_skip(&schedule, lane, 100));
    schedule_leave(&schedule, lane, 100);
    assert_int_equal(lost.weight, 0);
    assert_float_equal(schedule.missed_seconds, 50, 1e-6);
    assert_float_equal(schedule_accepted_seconds(&schedule), 100, 1e-6);
    schedule_deinit(&schedule);
}

/* Were they thinned anew at each tick of a pool of idle threads, this test would take hours. */
TEST(ticks_in_doubt_pile_up_freely_and_keep_their_time)
{
    enum { WANTED = 20, IN_DOUBT = 300000 };
    struct schedule schedule;
    struct tick_owner working = {.verdict = ACCEPTED}, idle = {0};
    schedule_init(&schedule, (struct schedule_options){1, WANTED, 1, false});
    for (int thread = 0; thread < 2 * WANTED; thread++)
        schedule_grant(&schedule, schedule_enter(&schedule, FREE_PACE, 0), 1, &working);
    schedule_grant(&schedule, schedule_enter(&schedule, FREE_PACE, 0), IN_DOUBT, &idle);
    assert_int_equal(working.weight, 2 * WANTED);
    assert_int_equal(idle.weight, IN_DOUBT);
    schedule_judge(&schedule, &idle, ACCEPTED);
    assert_in_range(schedule.tick_count, WANTED, 2 * WANTED + 1);
    assert_in_range(schedule.seconds[ACCEPTED], IN_DOUBT, IN_DOUBT + 2 * WANTED + 1);
    schedule_deinit(&schedule);
}

TEST(a_pause_costs_what_it_delayed)
{
    static const double delays[] = {
        [PAUSE_DELAYED_THREAD] = 10, [PAUSE_OUTLASTED_WAIT] = 5, [PAUSE_WITHIN_WAIT] = 0};
    for (size_t outcome = 0; outcome < COUNT_OF(delays); outcome++) {
        struct schedule schedule;
        struct tick_owner owner = {0};
        schedule_init(&schedule, (struct schedule_options){1, 0, 1, true});
        size_t lane = schedule_enter(&schedule, FREE_PACE, 0);
        assert_float_equal(schedule_pause(&schedule, lane, 3, 13, outcome, &owner), delays[outcome],
                           1e-9);
        assert_int_equal(owner.weight, 13 - delays[outcome]);
        schedule_leave(&schedule, lane, 13);
        assert_float_equal(schedule_clock(&schedule), 13 - delays[outcome], 1e-9);
        schedule_deinit(&schedule);
    }
}

/* The driver is late for the first 500 looks. */
static double interval_after_lateness(size_t lanes, int late_every, double lateness, int looks)
{
    struct schedule schedule;
    struct tick_owner owner = {0};
    schedule_init(&schedule, (struct schedule_options){1, 0, 1, false});
    for (size_t lane = 0; lane < lanes; lane++)
        schedule_enter(&schedule, FREE_PACE, 0);
    for (int look = 0; look < looks; look++) {
        for (size_t lane = 0; lane < lanes; lane++) {
            double planned = schedule_next_tick(&schedule, lane);
            bool is_late = look < 500 && look % late_every == 0;
            schedule_look(&schedule, lane, planned, planned + (is_late ? lateness : 0), &owner);
        }
    }
    double interval = schedule.lanes->cell_end - schedule.lanes->cell_start;
    schedule_deinit(&schedule);
    return round(interval);
}

TEST(a_slow_driver_widens_the_interval_and_a_rare_stall_does_not)
{
    assert_in_range(interval_after_lateness(1, 1, 10, 500), 16, 32);
    assert_in_range(interval_after_lateness(1, 50, 1000, 500), 1, 1);
    assert_in_range(interval_after_lateness(40, 1, 10, 500), 16, 64);
    assert_in_range(interval_after_lateness(40, 50, 1000, 500), 1, 1);
}

TEST(the_interval_narrows_again_once_the_driver_keeps_up)
{
    assert_in_range(interval_after_lateness(1, 1, 10, 1000), 1, 1);
}

TEST(time_that_stands_for_more_gets_as_many_more_samples)
{
    struct schedule schedule;
    struct tick_owner plain = {.verdict = ACCEPTED}, scaled = {.verdict = ACCEPTED};
    schedule_init(&schedule, (struct schedule_options){1, 100, 1, false});
    schedule_grant(&schedule, schedule_enter(&schedule, FREE_PACE, 0), 3000, &plain);
    schedule_grant(&schedule, schedule_enter(&schedule, (struct pace){0, 20}, 0), 350, &scaled);
    schedule_trim(&schedule);
    assert_in_range(scaled.weight, 68, 72);
    assert_int_equal(plain.weight + scaled.weight, 100);
    schedule_deinit(&schedule);
}

RUN_TESTS(cmocka_unit_test(each_cell_has_one_tick_anywhere_in_it),
          cmocka_unit_test(any_run_gives_the_number_wanted_spread_evenly),
          cmocka_unit_test(rejected_ticks_do_not_count_towards_the_number_wanted),
          cmocka_unit_test(missed_ticks_take_no_time_out_of_the_scope),
          cmocka_unit_test(ticks_in_doubt_pile_up_freely_and_keep_their_time),
          cmocka_unit_test(a_pause_costs_what_it_delayed),
          cmocka_unit_test(a_slow_driver_widens_the_interval_and_a_rare_stall_does_not),
          cmocka_unit_test(the_interval_narrows_again_once_the_driver_keeps_up),
          cmocka_unit_test(time_that_stands_for_more_gets_as_many_more_samples))
