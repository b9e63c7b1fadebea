#include "profile/file.h"
#include "profile/labels.h"
#include "unit.h"

static const char *any_text(struct profile *profile, struct random *random)
{
    AUTO_FREE char *bytes = random_bytes(random, 8);
    return profile_intern(profile, bytes);
}

static void make_profile(struct profile *profile, uint64_t seed)
{
    struct random random = {seed};
    profile_init(profile);
    *APPEND(profile->command, profile->command_count) = any_text(profile, &random);
    profile->scope = (struct scope){.function = any_text(profile, &random),
                                    .method = SCOPE_BREAKPOINT,
                                    .seconds = 3,
                                    .following = FOLLOWS_ALL + seed % 3,
                                    .has_every_call = seed % 3 == 0,
                                    .calls = 7,
                                    .followed_share = 0.5,
                                    .surely_found = 0.02};
    profile_count_label(profile, any_text(profile, &random), 0.25, true);
    histogram_add(&profile->scope.call_times, 0.25);
    *APPEND(profile->runs, profile->run_count) = (struct run){.exit_code = -1, .signal = 11};
    for (unsigned i = 0; i < 3; i++) {
        struct place place = {any_text(profile, &random),
                              any_text(profile, &random),
                              any_text(profile, &random),
                              any_text(profile, &random),
                              i + 1,
                              random_next(&random)};
        struct variable variable = {any_text(profile, &random), any_text(profile, &random), i % 2};
        struct frame frames[] = {{&place, random_next(&random), &variable, 1},
                                 {&place, 1, NULL, 0}};
        struct sample sample = {.weight = i + 1,
                                .call_is_partial = i % 2,
                                .clump = 1.5 * i,
                                .thread = any_text(profile, &random),
                                .watches = &variable,
                                .watch_count = 1,
                                .frames = frames,
                                .frame_count = 2,
                                .frames_in_scope = 1};
        profile_add_sample(profile, &sample, AS_SAMPLE);
        profile_add_sample(profile, &sample, AS_SLOW_CALL);
        profile_add_source(profile, place.file, place.line, any_text(profile, &random));
    }
}

static char *written(const struct profile *profile)
{
    char *bytes;
    FILE *stream = open_memstream(&bytes, &(size_t){0});
    profile_write(profile, stream);
    fclose(stream);
    return bytes;
}

static bool read_bytes(struct profile *profile, char *bytes, size_t size)
{
    AUTO_ERROR struct error error = {0};
    FILE *stream = fmemopen(bytes, size, "r");
    profile_init(profile);
    bool read = profile_read(profile, stream, "it.xml", &error);
    fclose(stream);
    assert_true(read || starts_with(error.message, "it.xml is "));
    return read;
}

TEST(any_bytes_survive)
{
    for (uint64_t seed = 0; seed < 200; seed++) {
        struct profile made, read;
        make_profile(&made, seed);
        AUTO_FREE char *file = written(&made);
        assert_true(read_bytes(&read, file, strlen(file)));
        assert_string_equal(read.command[0], made.command[0]);
        assert_int_equal(read.sample_count, 3);
        for (size_t i = 0; i < made.sample_count; i++) {
            const struct frame *was = made.samples[i].frames, *is = read.samples[i].frames;
            assert_string_equal(is->place->function, was->place->function);
            assert_string_equal(is->place->file, was->place->file);
            assert_string_equal(is->variables->name, was->variables->name);
            assert_string_equal(is->variables->value, was->variables->value);
            assert_int_equal(is->address, was->address);
        }
        assert_made(written(&read), file);
        profile_deinit(&made);
        profile_deinit(&read);
    }
}

TEST(a_cut_file_gives_its_whole_samples)
{
    struct profile made, read;
    make_profile(&made, 1);
    AUTO_FREE char *file = written(&made);
    for (size_t size = 1; size + 1 < strlen(file); size += 7) {
        AUTO_FREE char *start = xstrndup(file, size);
        size_t whole = 0;
        for (const char *at = start; (at = strstr(at, "</sample>")); at++)
            whole++;
        if (read_bytes(&read, start, size)) {
            assert_int_equal(read.warning_count, 1);
            assert_float_equal(read.scope.seconds, 0.5 * profile_n(&read), 1e-9);
        } else {
            assert_null(strstr(start, "<call-times"));
        }
        assert_int_equal(read.sample_count, whole);
        profile_deinit(&read);
    }
    profile_deinit(&made);
}

TEST(a_changed_byte_gives_a_sound_profile_or_a_message)
{
    struct profile made, read;
    struct random random = {2};
    make_profile(&made, 2);
    for (int i = 0; i < 300; i++) {
        AUTO_FREE char *file = written(&made);
        file[random_below(&random, strlen(file))] = "0919x<>\"/ "[random_below(&random, 10)];
        bool whole = read_bytes(&read, file, strlen(file));
        for (size_t j = 0; whole && j < read.sample_count; j++)
            assert_true(read.samples[j].weight &&
                        read.samples[j].frames_in_scope <= read.samples[j].frame_count);
        profile_deinit(&read);
    }
    profile_deinit(&made);
}

RUN_TESTS(cmocka_unit_test(any_bytes_survive), cmocka_unit_test(a_cut_file_gives_its_whole_samples),
          cmocka_unit_test(a_changed_byte_gives_a_sound_profile_or_a_message))
