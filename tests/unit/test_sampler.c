/* The sampler, over the scripted engine: whom it pauses, and what the samples then stand for. */
#include <math.h>

#include "record/sampler.h"
#include "scripted_engine.h"

static const double interval = 1e-3, period = 7e-3;
enum { FIRST_PART = 1, SECOND_PART };

struct bench {
    struct script script;
    struct sampler *sampler;
    struct histogram pauses;
    size_t thread_count;
    double began, first_share, hold_seconds;
    double stop_seconds[SCRIPTED_THREADS], held_seconds[SCRIPTED_THREADS];
    bool lapses;
};

/* Each thread spends the first share of each period, by its own running time, in the first part. */
static bool take(void *context, const struct followed_thread *thread,
                 const struct engine_event *pause, struct stack *stack)
{
    struct bench *bench = context;
    size_t index = thread->ref.number - 1;
    double ran = pause->time - bench->began - bench->held_seconds[index];
    stack->match.function =
        fmod(ran, period) < bench->first_share * period ? FIRST_PART : SECOND_PART;
    bench->script.now += bench->hold_seconds;
    bench->script.threads[index].is_held &= !bench->lapses;
    return true;
}

static struct resumption resume(void *context, const struct followed_thread *thread)
{
    return engine_resume(&((struct bench *)context)->script.engine, thread->ref, NULL);
}

static void taken(void *context, const struct followed_thread *thread, struct stack *stack,
                  bool was_in_our_way)
{
    (void)thread, (void)was_in_our_way;
    stacks_judge(sampler_stacks(((struct bench *)context)->sampler), stack, ACCEPTED);
}

static void delayed(void *context, const struct followed_thread *thread, double seconds)
{
    ((struct bench *)context)->held_seconds[thread->ref.number - 1] += seconds;
}

static void bench_init_with(struct bench *bench, size_t thread_count,
                            struct sampler_options options)
{
    *bench = (struct bench){.thread_count = thread_count, .first_share = 0.3};
    script_init(&bench->script, thread_count);
    bench->began = bench->script.now;
    bench->sampler = sampler_create(
        &bench->script.engine, options,
        (struct sampler_hooks){bench, take, resume, taken, NULL, delayed}, &bench->pauses);
    for (size_t i = 0; i < thread_count; i++) {
        bench->stop_seconds[i] = 30e-6;
        sampler_add_thread(bench->sampler, &bench->script.threads[i].followed, bench->began);
        sampler_set_in_scope(bench->sampler, &bench->script.threads[i].followed, true,
                             bench->began);
    }
}

static void bench_init(struct bench *bench, size_t thread_count, uint64_t seed, const char *pattern)
{
    bench_init_with(bench, thread_count,
                    (struct sampler_options){{seed, 0, interval, true}, pattern});
}

static void bench_deinit(struct bench *bench)
{
    sampler_destroy(bench->sampler);
    histogram_deinit(&bench->pauses);
}

static void run_for(struct bench *bench, double seconds)
{
    struct script *script = &bench->script;
    for (double end = script->now + seconds; script->now < end;) {
        double next = fmin(end, sampler_next_look(bench->sampler));
        struct scripted_thread *stopping = NULL;
        for (size_t i = 0; i < bench->thread_count; i++) {
            double asked = script->threads[i].asked_to_pause;
            if (asked && asked + bench->stop_seconds[i] <= next) {
                next = asked + bench->stop_seconds[i];
                stopping = &script->threads[i];
            }
        }
        script->now = fmax(script->now, next);
        if (!stopping) {
            sampler_look(bench->sampler);
            continue;
        }
        struct engine_event pause = script_stop(script, stopping, ENGINE_PAUSED, 0x1000);
        sampler_on_pause(bench->sampler, &stopping->followed, &pause);
        assert_false(stopping->is_held);
    }
}

/* 0 stands for any thread, or any part. */
static unsigned ticks_of(struct bench *bench, uint64_t thread, size_t part)
{
    const struct stacks *stacks = sampler_stacks(bench->sampler);
    unsigned ticks = 0;
    for (size_t i = 0; i < stacks->count; i++) {
        const struct stack *stack = stacks->items[i];
        if (stack->owner.verdict == ACCEPTED && (!thread || stack->thread.number == thread) &&
            (!part || stack->match.function == part))
            ticks += stack->owner.weight;
    }
    return ticks;
}

TEST(shares_are_true_and_pauses_are_not_the_threads_time)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct bench bench;
        bench_init(&bench, 1, seed, NULL);
        bench.first_share = 0.05 * (double)(seed - 1);
        bench.hold_seconds = 20e-6 * (double)seed;
        run_for(&bench, 3);
        double held = bench.hold_seconds * (double)bench.pauses.count;
        assert_float_equal(bench.held_seconds[0], held, 1e-3);
        assert_float_equal(ticks_of(&bench, 0, 0) * interval, 3 - held, 0.03 * (3 - held));
        assert_float_equal((double)ticks_of(&bench, 0, FIRST_PART) / ticks_of(&bench, 0, 0),
                           bench.first_share, 0.02);
        bench_deinit(&bench);
    }
}

TEST(only_time_in_scope_and_outside_job_stops_is_sampled)
{
    struct bench bench;
    bench_init(&bench, 3, 1, NULL);
    struct scripted_thread *left = &bench.script.threads[1], *stopped = &bench.script.threads[2];
    sampler_set_in_scope(bench.sampler, &left->followed, false, bench.script.now);
    sampler_set_suspended(bench.sampler, &stopped->followed, true, bench.script.now);
    run_for(&bench, 1);
    assert_int_equal(left->pauses + stopped->pauses, 0);
    sampler_set_suspended(bench.sampler, &stopped->followed, false, bench.script.now);
    run_for(&bench, 0.5);
    assert_in_range(ticks_of(&bench, 1, 0), 1470, 1501);
    assert_int_equal(ticks_of(&bench, 2, 0), 0);
    assert_in_range(ticks_of(&bench, 3, 0), 485, 501);
    bench_deinit(&bench);
}

TEST(threads_that_are_slow_to_stop_keep_their_ticks_and_hold_up_no_other)
{
    struct bench bench;
    bench_init(&bench, 6, 1, NULL);
    for (size_t i = 0; i < 5; i++)
        bench.stop_seconds[i] = 0.4;
    run_for(&bench, 0.41);
    for (size_t i = 0; i < 6; i++)
        assert_in_range(ticks_of(&bench, i + 1, 0), 385, 411);
    assert_int_equal(bench.script.threads[0].pauses, 2);
    assert_in_range(bench.script.threads[5].pauses, 385, 411);
    bench_deinit(&bench);
}

TEST(a_thread_that_ran_on_while_it_was_read_gives_no_sample)
{
    struct bench bench;
    bench_init(&bench, 1, 1, NULL);
    bench.lapses = true;
    run_for(&bench, 0.1);
    assert_in_range(bench.script.threads[0].pauses, 90, 101);
    assert_int_equal(ticks_of(&bench, 0, 0), 0);
    bench_deinit(&bench);
}

TEST(threads_of_another_name_are_never_paused)
{
    struct bench bench;
    bench_init(&bench, 2, 1, "*-1");
    run_for(&bench, 0.1);
    assert_int_equal(bench.script.threads[0].pauses, 0);
    assert_in_range(ticks_of(&bench, 2, 0), 95, 101);
    assert_true(sampler_facts(bench.sampler).thread_was_matched);
    bench_deinit(&bench);
}

TEST(a_thread_that_ends_before_it_stops_gives_no_sample)
{
    struct bench bench;
    bench_init(&bench, 1, 1, NULL);
    bench.stop_seconds[0] = INFINITY;
    run_for(&bench, 0.1);
    sampler_remove_thread(bench.sampler, &bench.script.threads[0].followed, bench.script.now);
    assert_int_equal(bench.script.threads[0].pauses, 1);
    assert_int_equal(ticks_of(&bench, 0, 0), 0);
    assert_true(isinf(sampler_next_look(bench.sampler)));
    bench_deinit(&bench);
}

TEST(pauses_keep_to_the_budget_whatever_they_cost_and_use_most_of_it)
{
    for (uint64_t seed = 1; seed <= 8; seed++) {
        struct bench bench;
        bench_init_with(&bench, 2, (struct sampler_options){{seed, 0, interval}, .share = 0.05});
        bench.hold_seconds = 25e-6 * pow(2, (double)seed);
        run_for(&bench, 10);
        for (size_t i = 0; i < bench.thread_count; i++)
            assert_float_equal(bench.held_seconds[i] / 10, 0.035, 0.01);
        bench_deinit(&bench);
    }
}

TEST(a_costly_phase_keeps_its_share_and_the_interval_narrows_after_it)
{
    double share = 0;
    for (uint64_t seed = 1; seed <= 20; seed++) {
        struct bench bench;
        bench_init_with(&bench, 1, (struct sampler_options){{seed, 1000, interval}, .share = 0.05});
        bench.first_share = 1;
        bench.hold_seconds = 4e-3;
        run_for(&bench, 3);
        double ran = 3 - bench.held_seconds[0];
        size_t costly_pauses = bench.pauses.count;
        bench.first_share = 0;
        bench.hold_seconds = 20e-6;
        run_for(&bench, 7);
        assert_in_range(costly_pauses, 20, 40);
        assert_in_range(bench.pauses.count, 700, 7000);
        schedule_trim(&sampler_stacks(bench.sampler)->schedule);
        assert_int_equal(ticks_of(&bench, 0, 0), 1000);
        share +=
            (ticks_of(&bench, 0, FIRST_PART) / 1000.0 - ran / (10 - bench.held_seconds[0])) / 20;
        bench_deinit(&bench);
    }
    assert_float_equal(share, 0, 0.005);
}

RUN_TESTS(cmocka_unit_test(pauses_keep_to_the_budget_whatever_they_cost_and_use_most_of_it),
          cmocka_unit_test(a_costly_phase_keeps_its_share_and_the_interval_narrows_after_it),
          cmocka_unit_test(shares_are_true_and_pauses_are_not_the_threads_time),
          cmocka_unit_test(only_time_in_scope_and_outside_job_stops_is_sampled),
          cmocka_unit_test(threads_that_are_slow_to_stop_keep_their_ticks_and_hold_up_no_other),
          cmocka_unit_test(a_thread_that_ran_on_while_it_was_read_gives_no_sample),
          cmocka_unit_test(threads_of_another_name_are_never_paused),
          cmocka_unit_test(a_thread_that_ends_before_it_stops_gives_no_sample))
