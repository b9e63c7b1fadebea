/* The following of calls, over the scripted engine. The events are spelt as letters: Entered,
 * Passed over, Left, Cut short, lOst, Inlined, Unfollowable. Mere holds are left out. */
#include "scope/calls.h"
#include "scripted_engine.h"

enum { ENTRY = 0x1000, BODY = 0x1008, DEEP = 0x1100, CALLER = 0x2000, ITSELF = 0x1080, WORD = 8 };

static const struct site_meaning nothing,
    entry = {.starts = true, .place = {0, PLACE_FUNCTION, ENTRY, BODY}},
    catch = {.guard = GUARD_CATCH};

struct bench {
    struct script script;
    struct calls *calls;
    struct text events;
    unsigned entered, left;
    double call_seconds;
    bool counts;
};

static void report(void *context, const struct call_event *event)
{
    static const char letters[] = {
        [CALL_ENTERED] = 'E',     [CALL_PASSED_OVER] = 'P', [CALL_LEFT] = 'L',
        [CALL_CUT_SHORT] = 'C',   [CALL_LOST] = 'O',        [CALL_INLINED] = 'I',
        [CALL_UNFOLLOWABLE] = 'U'};
    struct bench *bench = context;
    if (event->kind != CALL_HELD)
        text_add_char(&bench->events, letters[event->kind]);
    if (event->label)
        text_add_string(&bench->events, event->label);
    bench->entered += event->kind == CALL_ENTERED;
    bench->left += event->kind == CALL_LEFT;
    bench->call_seconds += event->kind == CALL_ENTERED ? -event->resumed
                           : event->kind == CALL_LEFT  ? event->stopped
                                                       : 0;
}

static bool is_in_module(void *context, const struct followed_thread *thread, uint64_t address)
{
    (void)context, (void)thread;
    return address < STACK_BOTTOM;
}

static uint64_t pointer_guard(void *context, const struct followed_thread *thread)
{
    (void)context, (void)thread;
    return 0;
}

static void want_guards(void *context, const struct followed_thread *thread)
{
    (void)context, (void)thread;
}

static void note_idle_guard(void *context, const struct followed_thread *thread, bool any_in_call)
{
    (void)context, (void)thread, (void)any_in_call;
}

static bool choose(void *context, const struct call_entry *call, char **label)
{
    assert_int_equal(call->stop->registers.general[call->thread->process->arch->pc], BODY);
    *label = xstrdup("(x)");
    return ((struct bench *)context)->counts;
}

static double admit(void *context, const struct followed_thread *thread, double time)
{
    (void)context, (void)thread, (void)time;
    return 1;
}

enum style { PLAIN, REGION, CHOSEN };

static struct scripted_thread *begin(struct bench *bench, size_t thread_count, enum style style)
{
    *bench = (struct bench){0};
    script_init(&bench->script, thread_count);
    bench->calls =
        calls_create(&bench->script.engine, style == REGION,
                     (struct calls_hooks){bench, report, is_in_module, want_guards, note_idle_guard,
                                          style == CHOSEN ? choose : NULL, .admit = admit,
                                          .pointer_guard = pointer_guard});
    return bench->script.threads;
}

/* NULL expects anything. */
static void end(struct bench *bench, const char *expected)
{
    if (expected)
        assert_string_equal(text_string(&bench->events), expected);
    calls_destroy(bench->calls);
    text_deinit(&bench->events);
}

static void hit(struct bench *bench, struct scripted_thread *thread, uint64_t pc,
                struct site_meaning meaning)
{
    struct engine_event event = script_stop(&bench->script, thread, ENGINE_HIT, pc);
    calls_on_hit(bench->calls, &thread->followed, &event, &meaning);
    assert_int_equal(thread->is_held, bench->script.killed_clones > 0);
}

static void call_from(struct bench *bench, struct scripted_thread *thread, uint64_t caller)
{
    thread->sp -= WORD;
    *stack_word(thread, thread->sp) = caller;
    if (!thread->sites.skips_entries)
        hit(bench, thread, ENTRY, entry);
}

static void go_back(struct bench *bench, struct scripted_thread *thread)
{
    uint64_t caller = *stack_word(thread, thread->sp);
    thread->sp += WORD;
    if (thread->sites.return_address == caller)
        hit(bench, thread, caller, nothing);
}

static bool is_sampled_at(struct bench *bench, struct scripted_thread *thread, uint64_t pc)
{
    uint64_t return_address;
    struct engine_event event = script_stop(&bench->script, thread, ENGINE_PAUSED, pc);
    bool is_sampled = calls_on_pause(bench->calls, &thread->followed, &event, &return_address);
    assert_int_equal(thread->is_held, is_sampled);
    thread->is_held = false;
    return is_sampled;
}

static void end_thread(struct bench *bench, struct scripted_thread *thread, enum ending ending)
{
    calls_on_thread_end(bench->calls, &thread->followed,
                        &(struct engine_event){ENGINE_THREAD_ENDED, .time = bench->script.now,
                                               .ending = ending, .signals = thread->signals});
}

TEST(a_call_is_timed_without_its_stops)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    bench.script.resume_seconds = 0.25;
    call_from(&bench, thread, CALLER);
    assert_false(is_sampled_at(&bench, thread, ENTRY)); /* it has yet to get a CPU */
    bench.script.now += 2;
    assert_true(is_sampled_at(&bench, thread, DEEP));
    go_back(&bench, thread);
    assert_int_equal(thread->sites.return_address, 0);
    assert_float_equal(bench.call_seconds, 2.25, 1e-9);
    assert_false(is_sampled_at(&bench, thread, DEEP));
    end(&bench, "EL");
}

TEST(a_hit_that_comes_again_and_a_loop_at_the_entry_begin_nothing)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    call_from(&bench, thread, CALLER);
    hit(&bench, thread, ENTRY, entry);
    assert_true(thread->sites.skips_entries);
    go_back(&bench, thread);
    assert_false(thread->sites.skips_entries);
    end(&bench, "EL");
}

TEST(only_a_catch_above_the_frame_ends_the_call)
{
    for (uint64_t depth = 0; depth < 3; depth++) {
        struct bench bench;
        struct scripted_thread *thread = begin(&bench, 1, PLAIN);
        uint64_t catcher = thread->sp;
        thread->sp -= depth * 64;
        call_from(&bench, thread, CALLER);
        thread->sp -= 64;
        hit(&bench, thread, DEEP, catch);
        assert_int_equal(bench.left, 0);
        thread->sp = catcher - WORD;
        *stack_word(thread, thread->sp) = CALLER + 1;
        hit(&bench, thread, DEEP, catch);
        end(&bench, "EL");
    }
}

TEST(a_frame_that_has_gone_unseen_is_lost_and_not_sampled)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    call_from(&bench, thread, CALLER);
    thread->sp += 64;
    assert_false(is_sampled_at(&bench, thread, DEEP));
    call_from(&bench, thread, CALLER);
    thread->sp += WORD;
    call_from(&bench, thread, CALLER + 1);
    go_back(&bench, thread);
    end(&bench, "EOEOEL");
}

TEST(a_thread_that_is_killed_at_its_stop_has_not_lost_its_frame)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    call_from(&bench, thread, CALLER);
    *stack_word(thread, thread->sp) = 0;
    for (int turn = 0; turn < 2; turn++) {
        struct engine_event event = script_stop(&bench.script, thread, ENGINE_HIT, ENTRY);
        thread->is_held = false;
        calls_on_hit(bench.calls, &thread->followed, &event, turn ? &entry : &nothing);
    }
    end(&bench, "EC");
}

TEST(a_condition_is_asked_after_the_prologue)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, CHOSEN);
    for (int turn = 0; turn < 2; turn++) {
        bench.counts = turn;
        call_from(&bench, thread, CALLER);
        assert_int_equal(thread->sites.body, BODY);
        hit(&bench, thread, BODY, nothing);
        assert_int_equal(is_sampled_at(&bench, thread, DEEP), turn);
        go_back(&bench, thread);
    }
    end(&bench, "PE(x)L");
}

TEST(a_region_ends_at_its_end_which_may_begin_the_next)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, REGION);
    struct site_meaning start = {.starts = true, .place = {0, PLACE_POINT, ENTRY, ENTRY}},
                        finish = {.ends_region = true}, both = start;
    both.ends_region = true;
    hit(&bench, thread, DEEP, finish);
    hit(&bench, thread, ENTRY, start);
    hit(&bench, thread, ENTRY, start);
    thread->sp += 64;
    assert_true(is_sampled_at(&bench, thread, CALLER));
    hit(&bench, thread, ENTRY, both);
    hit(&bench, thread, DEEP, finish);
    hit(&bench, thread, ENTRY, start);
    calls_on_lapse(bench.calls, bench.script.now);
    end(&bench, "ELELEC");
}

TEST(a_call_is_whole_only_if_its_own_thread_chose_to_end)
{
    static const struct {
        size_t threads;
        bool calls_exit, had_signal;
        enum ending ending;
        const char *events;
    } cases[] = {{1, false, false, ENDED_BY_EXIT, "EL"},  {1, false, false, ENDED_BY_EXEC, "EL"},
                 {2, true, false, ENDED_BY_EXIT, "EL"},   {2, false, false, ENDED_BY_EXIT, "EC"},
                 {1, true, true, ENDED_BY_EXIT, "EC"},    {1, false, false, ENDED_UNSEEN, "EC"},
                 {1, false, false, ENDED_BY_SIGNAL, "EC"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct bench bench;
        struct scripted_thread *thread = begin(&bench, cases[i].threads, PLAIN);
        call_from(&bench, thread, CALLER);
        thread->signals += cases[i].had_signal;
        if (cases[i].calls_exit)
            hit(&bench, thread, DEEP, (struct site_meaning){.guard = GUARD_PROCESS_EXIT});
        end_thread(&bench, thread, cases[i].ending);
        end(&bench, cases[i].events);
    }
}

TEST(what_cannot_be_followed_is_told_of)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    bench.script.refused_address = CALLER;
    call_from(&bench, thread, CALLER);
    assert_false(is_sampled_at(&bench, thread, DEEP));
    hit(&bench, thread, DEEP, (struct site_meaning){true, .place = {0, PLACE_INLINED, DEEP, DEEP}});
    call_from(&bench, thread, STACK_BOTTOM);
    assert_true(thread->sites.returns_to_generated_code);
    end(&bench, "UIE");
}

TEST(a_clone_never_runs_past_its_call)
{
    struct bench bench;
    struct scripted_thread *thread = begin(&bench, 1, PLAIN);
    bench.script.process.origin = BY_CLONE;
    call_from(&bench, thread, CALLER);
    go_back(&bench, thread);
    assert_int_equal(bench.script.killed_clones, 1);
    end(&bench, "EL");
}

TEST(each_outermost_call_counts_once_however_threads_recurse)
{
    for (uint64_t seed = 1; seed <= 100; seed++) {
        struct bench bench;
        struct random random = {seed};
        unsigned depths[SCRIPTED_THREADS] = {0}, began = 0, ended = 0;
        begin(&bench, SCRIPTED_THREADS, PLAIN);
        for (int step = 0; step < 1000; step++) {
            size_t index = random_below(&random, SCRIPTED_THREADS);
            struct scripted_thread *thread = &bench.script.threads[index];
            uint64_t move = random_below(&random, 5);
            if (move == 0) {
                assert_int_equal(is_sampled_at(&bench, thread, DEEP), depths[index] > 0);
            } else if (move <= 2 || !depths[index]) {
                began += !depths[index]++;
                call_from(&bench, thread, random_below(&random, 2) ? CALLER : ITSELF);
            } else {
                ended += !--depths[index];
                go_back(&bench, thread);
            }
            assert_int_equal(bench.entered, began);
            assert_int_equal(bench.left, ended);
        }
        end(&bench, NULL);
    }
}

RUN_TESTS(cmocka_unit_test(a_call_is_timed_without_its_stops),
          cmocka_unit_test(a_hit_that_comes_again_and_a_loop_at_the_entry_begin_nothing),
          cmocka_unit_test(only_a_catch_above_the_frame_ends_the_call),
          cmocka_unit_test(a_frame_that_has_gone_unseen_is_lost_and_not_sampled),
          cmocka_unit_test(a_thread_that_is_killed_at_its_stop_has_not_lost_its_frame),
          cmocka_unit_test(a_condition_is_asked_after_the_prologue),
          cmocka_unit_test(a_region_ends_at_its_end_which_may_begin_the_next),
          cmocka_unit_test(a_call_is_whole_only_if_its_own_thread_chose_to_end),
          cmocka_unit_test(what_cannot_be_followed_is_told_of),
          cmocka_unit_test(a_clone_never_runs_past_its_call),
          cmocka_unit_test(each_outermost_call_counts_once_however_threads_recurse))
