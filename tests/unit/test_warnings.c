/* Warnings of what a real recording cannot be made to show at will. */
#include "record/warnings.h"
#include "unit.h"

static bool warns(struct recording_facts facts, const char *phrase)
{
    struct profile profile;
    profile_init(&profile);
    const struct place *place = profile_place(&profile, (struct place){.function = "main"});
    profile_add_sample(&profile,
                       &(struct sample){.weight = DEFAULT_SAMPLES,
                                        .waiting = true,
                                        .syscall = "wait4",
                                        .frames = &(struct frame){place},
                                        .frame_count = 1},
                       AS_SAMPLE);
    profile.scope.seconds = facts.clock = 1;
    facts.repairs_all = facts.shows_in_proc = true;
    add_warnings(&profile, &(struct record_options){.children = true, .samples = DEFAULT_SAMPLES},
                 &facts);
    bool is_found = false;
    for (size_t i = 0; i < profile.warning_count; i++)
        is_found |= strstr(profile.warnings[i], phrase) != NULL;
    profile_deinit(&profile);
    return is_found;
}

TEST(children_that_were_held_for_long)
{
    assert_true(warns((struct recording_facts){.children_held_seconds = 0.3},
                      "held new children for 300 ms"));
    assert_false(warns((struct recording_facts){.children_held_seconds = 0.1}, "held new"));
}

TEST(a_lapse)
{
    assert_true(warns((struct recording_facts){.lapses = 1, .lapsed_seconds = 2},
                      "the calls of 2.0 s are missing"));
    assert_false(warns((struct recording_facts){0}, "without breakpoints"));
}

RUN_TESTS(cmocka_unit_test(children_that_were_held_for_long), cmocka_unit_test(a_lapse))
