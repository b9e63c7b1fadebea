#include <math.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "linux/cgroup.h"
#include "record/moments.h"
#include "record/stacks.h"
#include "unit.h"

enum { WAITER = 10, WORKER, BYSTANDER };

static pid_t blamed_with_waker(pid_t waker, uint64_t turns)
{
    struct stack waiter = {.sample.tid = WAITER, .waker = waker};
    struct moment *moment = xcalloc(1, sizeof *moment);
    struct moments moments = {moment, 1};
    moment_add(moment, (struct lead){LEAD_POSSIBLE, .pid = WAITER, .tid = WORKER});
    moment_add(moment, (struct lead){LEAD_LIKELY, &waiter, "peer", .pid = BYSTANDER,
                                     .tid = BYSTANDER, .turns = turns});
    moment_keep_chain(moment, &waiter);
    pid_t blamed = moment->count ? moment->leads->tid : 0;
    moments_deinit(&moments);
    return blamed;
}

TEST(a_possible_waker_is_blamed_only_if_it_was_the_one)
{
    assert_int_equal(blamed_with_waker(WORKER, 0), WORKER);
    assert_int_equal(blamed_with_waker(99, 0), 0);
    assert_int_equal(blamed_with_waker(0, 0), BYSTANDER);
    assert_int_equal(blamed_with_waker(0, 7), 0);
}

/* One long wait, whose ticks come ever more rarely. The worker holds the lock for its first part.
 */
static double share_of_worker(struct random *random, double truth)
{
    enum { SAMPLES = 5, LENGTH = 400 };
    struct stack waiter = {.sample.tid = WAITER};
    struct moments moments = {0};
    for (int time = 0; time < LENGTH;) {
        pid_t holder = time < truth * LENGTH ? WORKER : BYSTANDER;
        moments_thin(&moments, SAMPLES, random);
        assert_in_range(moments.count, 0, 4 * SAMPLES);
        moment_add(APPEND(moments.items, moments.count),
                   (struct lead){LEAD_CERTAIN, &waiter, "holder", .pid = WAITER, .tid = holder});
        time += time < LENGTH / 2 ? 1 : 4;
        moments_extend(&moments, time);
    }
    moments_give_samples(&moments, &waiter, SAMPLES, random);
    unsigned all = 0, of_worker = 0;
    for (const struct moment *it = moments.items; it < moments.items + moments.count; it++) {
        all += it->weight;
        of_worker += it->leads->tid == WORKER ? it->weight : 0;
    }
    assert_int_equal(all, SAMPLES);
    moments_deinit(&moments);
    return (double)of_worker / SAMPLES;
}

TEST(thinned_moments_keep_each_holders_share)
{
    enum { WAITS = 2000 };
    struct random random = random_keyed(13, 0);
    for (int tenths = 1; tenths < 10; tenths += 2) {
        double sum = 0;
        for (int i = 0; i < WAITS; i++)
            sum += share_of_worker(&random, tenths / 10.0);
        assert_true(fabs(sum / WAITS - tenths / 10.0) < 0.02);
    }
}

static void write_stat(const char *root, const char *group, const char *text)
{
    AUTO_FREE char *folder = xasprintf("%s/%s", root, group);
    AUTO_FREE char *path = xasprintf("%s/cpu.stat", folder);
    mkdir(folder, 0700);
    FILE *file = text ? fopen(path, "we") : NULL;
    assert_true(file ? fputs(text, file) >= 0 && fclose(file) == 0
                     : unlink(path) == 0 && rmdir(folder) == 0);
}

TEST(throttling_is_found_in_any_group_above_under_both_versions)
{
    char root[] = "/tmp/midstride-cgroup-XXXXXX";
    struct throttle second, first, none;
    assert_non_null(mkdtemp(root));
    write_stat(root, "pod", "nr_throttled 9\nthrottled_usec 1000000\n");
    write_stat(root, "pod/a:b", "usage_usec 77\nthrottled_usec 0\n");
    write_stat(root, "cpu,cpuacct", "throttled_time 500000000\n");
    throttle_init(&second, "0::/pod/a:b\n", root);
    throttle_init(&first, "5:cpuset:/pod\n4:cpu,cpuacct:/gone\n", root);
    throttle_init(&none, "\nnonsense\n3:memory:/pod\n7:", root);
    write_stat(root, "pod", "nr_throttled 11\nthrottled_usec 3500000\n");
    write_stat(root, "cpu,cpuacct", "throttled_time 750000000\n");
    assert_float_equal(throttle_seconds(&second), 2.5, 1e-6);
    assert_float_equal(throttle_seconds(&first), 0.25, 1e-6);
    assert_float_equal(throttle_seconds(&none), 0, 0);
    throttle_deinit(&second);
    throttle_deinit(&first);
    throttle_deinit(&none);
    write_stat(root, "pod/a:b", NULL);
    write_stat(root, "pod", NULL);
    write_stat(root, "cpu,cpuacct", NULL);
    rmdir(root);
}

RUN_TESTS(cmocka_unit_test(a_possible_waker_is_blamed_only_if_it_was_the_one),
          cmocka_unit_test(thinned_moments_keep_each_holders_share),
          cmocka_unit_test(throttling_is_found_in_any_group_above_under_both_versions))
