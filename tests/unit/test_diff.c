/* Simulated pairs of profiles: noise is called noise, and changes are found. */
#include <math.h>

#include "analysis/diff.h"
#include "analysis/narrowing.h"
#include "unit.h"

enum { LINES = 12, COMPARISONS = 600 };

struct program {
    unsigned calls, samples;
    double spread;     /* of the logarithm of a call's time */
    double first_line; /* the part of its time that is left */
    unsigned runs;     /* all of one length, however fast they are; 0 for a profile without any */
    double drift;      /* between them, beyond the usual */
    bool is_old;       /* so its runs do not tell of their calls */
};

static double normal(struct random *random)
{
    return sqrt(-2 * log(1 - random_uniform(random))) * cos(2 * M_PI * random_uniform(random));
}

/* Line K costs 10 ms / K of a call. Each run is also faster or slower as a whole, by about 4%. */
static void simulate_run(struct profile *profile, struct program program, struct random *random)
{
    double costs[LINES], total = 0, drift = exp((0.04 + program.drift) * normal(random));
    double before = profile->scope.call_times.total;
    for (size_t i = 0; i < LINES; i++)
        total += costs[i] = 0.01 / (i + 1.0) * (i ? 1 : program.first_line);
    for (unsigned i = 0; i < program.calls; i++)
        histogram_add(&profile->scope.call_times,
                      total * drift * exp(program.spread * normal(random)));
    profile->scope.seconds = profile->scope.call_times.total;
    profile->scope.calls += program.calls;
    if (program.runs)
        *APPEND(profile->runs, profile->run_count) =
            (struct run){.wall_seconds = 5,
                         .call_seconds = profile->scope.seconds - before,
                         .calls = program.is_old ? 0 : program.calls};
    for (unsigned i = 0; i < program.samples; i++) {
        size_t line = 0;
        for (double at = random_uniform(random) * total; line + 1 < LINES && at > costs[line];)
            at -= costs[line++];
        struct frame frames[] = {
            {profile_place(profile, (struct place){(char[]){(char)('a' + line), '\0'}})},
            {profile_place(profile, (struct place){"job", "a.c", "program", .line = line + 1})}};
        profile_add_sample(
            profile,
            &(struct sample){.weight = 1,
                             .run = profile->run_count,
                             .call_seconds = total * drift * exp(program.spread * normal(random)),
                             .waiting = line % 2,
                             .syscall = "read",
                             .frames = frames,
                             .frame_count = 2,
                             .frames_in_scope = 2},
            AS_SAMPLE);
    }
}

static void simulate(struct profile *profile, struct program program, struct random *random)
{
    *profile = (struct profile){.scope = {.function = "job",
                                          .method = SCOPE_BREAKPOINT,
                                          .following = FOLLOWS_ALL,
                                          .has_every_call = true}};
    profile_add_module(profile, (struct module){"program", "build", true});
    do
        simulate_run(profile, program, random);
    while (profile->run_count < program.runs);
}

struct outcome {
    unsigned with_a_change, range_holds, first_line_predicted;
};

static struct outcome compare_often(struct program before, struct program after, double speedup)
{
    struct outcome outcome = {0};
    struct random random = {before.samples + after.calls};
    for (int i = 0; i < COMPARISONS; i++) {
        struct profile profiles[2];
        struct selection sides[2];
        for (enum side side = BEFORE; side <= AFTER; side++) {
            simulate(&profiles[side], side == BEFORE ? before : after, &random);
            narrowing_select(&(struct narrowing){0}, &profiles[side], &sides[side]);
        }
        struct diff diff;
        diff_init(&diff, &sides[BEFORE], &sides[AFTER]);
        bool any = diff.whole.significant;
        const struct changes *lists[] = {&diff.functions, &diff.lines, &diff.waits};
        for (size_t j = 0; j < COUNT_OF(lists); j++)
            for (size_t k = 0; k < lists[j]->count; k++)
                any |= lists[j]->items[k].significant;
        outcome.with_a_change += any;
        outcome.range_holds += diff.low <= speedup && speedup <= diff.high;
        outcome.first_line_predicted +=
            diff.lines.items->is_predicted && change_row(diff.lines.items)->place->line == 1;
        diff_deinit(&diff);
        for (enum side side = BEFORE; side <= AFTER; side++) {
            selection_deinit(&sides[side]);
            profile_deinit(&profiles[side]);
        }
    }
    print_message("of %d: %u with a change, %u with the truth in range\n", COMPARISONS,
                  outcome.with_a_change, outcome.range_holds);
    return outcome;
}

TEST(noise_is_called_noise)
{
    static const struct program pairs[][2] = {
        {{100, 100, 0.2, 1}, {100, 100, 0.2, 1}},
        {{1, 100, 0, 1}, {1, 100, 0, 1}},
        {{30, 20, 1, 1}, {30, 20, 1, 1}},
        {{100, 300, 0.5, 1}, {10, 10, 0.5, 1}},
        {{20, 8, 0.1, 1, 10, 0.25}, {20, 8, 0.1, 1, 10, 0.25}},
        {{20, 20, 0.1, 1, 3, 0.25}, {20, 20, 0.1, 1, 3, 0.25}},
        {{20, 8, 0.1, 1, 10, 0.25, true}, {20, 8, 0.1, 1, 10, 0.25, true}}};
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        struct outcome outcome = compare_often(pairs[i][0], pairs[i][1], 1);
        assert_in_range(outcome.with_a_change, 0, COMPARISONS / 20);
        assert_in_range(outcome.range_holds, COMPARISONS * 85 / 100, COMPARISONS);
    }
}

TEST(a_removed_line_is_found)
{
    double whole = 0;
    for (int i = 1; i <= LINES; i++)
        whole += 1.0 / i;
    struct outcome outcome = compare_often((struct program){100, 100, 0.2, 1},
                                           (struct program){100, 100, 0.2, 0}, whole / (whole - 1));
    assert_in_range(outcome.first_line_predicted, COMPARISONS * 95 / 100, COMPARISONS);
    assert_in_range(outcome.range_holds, COMPARISONS * 85 / 100, COMPARISONS);
}

RUN_TESTS(cmocka_unit_test(noise_is_called_noise), cmocka_unit_test(a_removed_line_is_found))
