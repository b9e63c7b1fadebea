#include "analysis/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/duration.h"
#include "base/random.h"
#include "base/text.h"
#include "profile/labels.h"

char *describe_scope(const struct scope *scope)
{
    struct text text = {0};
    text_printf(&text, "%s%s", scope->function ? "-f " : "no -f",
                scope->function ? scope->function : "");
    if (scope->thread)
        text_printf(&text, " --thread %s", scope->thread);
    if (scope->condition)
        text_printf(&text, " --if %s", scope->condition);
    if (scope->slower_than)
        text_printf(&text, " --slower-than %gs", scope->slower_than);
    return text_release(&text);
}

static double interval_of(const struct profile *profile)
{
    uint64_t n = profile_n(profile);
    return n && profile->scope.seconds > 0 ? profile->scope.seconds / n : 0;
}

/* Under --slower-than, the numbers go beyond the count. */
static uint64_t last_call_of(const struct profile *profile)
{
    uint64_t last = profile->scope.calls;
    for (size_t i = 0; i < profile->sample_count; i++)
        last = MAX(last, profile->samples[i].call);
    for (size_t i = 0; i < profile->slowest_count; i++)
        last = MAX(last, profile->slowest[i].call);
    return last;
}

static void add_renumbered(struct profile *merged, struct sample sample, enum sample_list list,
                           uint64_t earlier_calls)
{
    sample.run += sample.run ? merged->run_count : 0;
    sample.call += sample.call ? earlier_calls : 0;
    profile_add_sample(merged, &sample, list);
}

static int slowest_first(const void *a, const void *b)
{
    const struct sample *x = a, *y = b;
    return x->call_seconds != y->call_seconds ? COMPARE(y->call_seconds, x->call_seconds)
                                              : COMPARE(x->call, y->call);
}

static void add_slowest(struct profile *merged, const struct profile *part, uint64_t earlier_calls)
{
    for (size_t i = 0; i < part->slowest_count; i++)
        add_renumbered(merged, part->slowest[i], AS_SLOW_CALL, earlier_calls);
    array_sort(merged->slowest, merged->slowest_count, sizeof *merged->slowest, slowest_first);
    merged->slowest_count = MIN(merged->slowest_count, SLOWEST_CALLS);
}

static void add_thinned_samples(struct profile *merged, const struct profile *part, double interval,
                                uint64_t earlier_calls, struct random *random)
{
    uint64_t n = profile_n(part), tick = 0;
    double share = interval_of(part) ? interval_of(part) / interval : 1;
    AUTO_FREE bool *kept =
        random_spread_choice(random, n, (size_t)(n * share + random_uniform(random)));
    for (size_t i = 0; i < part->sample_count + part->idle_count; i++) {
        bool idle = i >= part->sample_count;
        struct sample sample = idle ? part->idle_threads[i - part->sample_count] : part->samples[i];
        if (idle)
            sample.weight = (unsigned)ceil(sample.weight * share);
        for (unsigned left = idle ? 0 : sample.weight; left > 0; left--)
            sample.weight -= !kept[tick++];
        sample.clump = sample.clump > 1 ? 1 + (sample.clump - 1) * share : 0;
        if (sample.weight)
            add_renumbered(merged, sample, idle ? AS_IDLE_THREAD : AS_SAMPLE, earlier_calls);
    }
    add_slowest(merged, part, earlier_calls);
}

static double calls_stood_for(const struct scope *scope)
{
    return scope->calls / (scope->followed_share ? scope->followed_share : 1);
}

/* The whole can claim no more than its least exact part. */
static void add_calls(struct scope *merged, const struct scope *part)
{
    double stood_for = calls_stood_for(merged) + calls_stood_for(part);
    bool has_gaps = merged->followed_share || part->followed_share;
    merged->calls += part->calls;
    histogram_merge(&merged->call_times, &part->call_times);
    merged->method = merged->method == part->method ? part->method : SCOPE_FILTER;
    merged->following = merged->following && part->following
                            ? MAX(merged->following, part->following)
                            : FOLLOWS_NONE;
    merged->has_every_call &= part->has_every_call;
    merged->has_labels_from_within |= part->has_labels_from_within;
    merged->followed_share = has_gaps && stood_for ? merged->calls / stood_for : 0;
    merged->surely_found = has_gaps ? 0 : fmax(merged->surely_found, part->surely_found);
}

static void add_cpu(struct scope *merged, const struct scope *part)
{
    struct scope_cpu *cpu = &merged->cpu;
    double weight =
        part->seconds > 0 ? part->seconds / (fmax(0, merged->seconds) + part->seconds) : 0;
    cpu->is_known &= part->cpu.is_known;
    cpu->kernel_share += weight * (part->cpu.kernel_share - cpu->kernel_share);
    cpu->faults_per_second += weight * (part->cpu.faults_per_second - cpu->faults_per_second);
    cpu->throttled_seconds += part->cpu.throttled_seconds;
    cpu->cpus = MAX(cpu->cpus, part->cpu.cpus);
}

static void add_labels(struct profile *merged, const struct profile *part)
{
    for (size_t i = 0; i < part->label_count; i++) {
        struct label *label = profile_label(merged, part->labels[i].name);
        label->calls += part->labels[i].calls;
        label->seconds += part->labels[i].seconds;
    }
    for (size_t i = 0; i < part->label_group_count; i++) {
        struct label_group *group = profile_label_group(merged, part->label_groups[i].name);
        group->calls += part->label_groups[i].calls;
        histogram_merge(&group->times, &part->label_groups[i].times);
    }
}

static void drop_odd_calls(struct profile *merged)
{
    if (merged->scope.following || !merged->scope.calls)
        return;
    merged->scope.calls = merged->slowest_count = 0;
    histogram_deinit(&merged->scope.call_times);
    profile_forget_labels(merged);
    profile_warn(merged,
                 "only some of the profiles counted calls, so there are no call counts or times.");
}

static void add_the_rest(struct profile *merged, const struct profile *part, const char *name)
{
    add_cpu(&merged->scope, &part->scope);
    merged->scope.seconds = merged->scope.seconds < 0 || part->scope.seconds < 0
                                ? UNKNOWN_SECONDS
                                : merged->scope.seconds + part->scope.seconds;
    merged->lacks_sample_count |= part->lacks_sample_count;
    merged->scope.stop_seconds += part->scope.stop_seconds;
    merged->scope.dropped_seconds += part->scope.dropped_seconds;
    add_calls(&merged->scope, &part->scope);
    histogram_merge(&merged->pauses, &part->pauses);
    for (size_t i = 0; i < part->run_count; i++) {
        struct run *run = APPEND(merged->runs, merged->run_count);
        *run = part->runs[i];
        run->host = profile_intern(merged, run->host);
        run->rank = profile_intern(merged, run->rank);
        run->file = profile_intern(merged, run->file ? run->file : name);
    }
    for (size_t i = 0; i < part->module_count; i++)
        profile_add_module(merged, part->modules[i]);
    for (size_t i = 0; i < part->source_count; i++)
        profile_add_source(merged, profile_source_key(part, i)->file,
                           profile_source_key(part, i)->line, part->source_texts[i]);
    add_labels(merged, part);
    for (size_t i = 0; i < part->tag_count; i++)
        profile_tag(merged, part->tags[i].name)->by_eye |= part->tags[i].by_eye;
}

/* A thousand ranks can have the same warning, with other figures in it. */
static void add_warnings(struct profile *merged, const struct profile *parts,
                         const char *const names[], size_t count)
{
    struct map kinds = {0};
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += parts[i].warning_count;
    AUTO_FREE struct kind {
        const char *name, *text;
        size_t last_part, others;
    } *firsts = xcalloc(total, sizeof *firsts);
    AUTO_TEXT struct text key = {0};
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < parts[i].warning_count; j++) {
            text_truncate(&key, 0);
            for (const char *at = parts[i].warnings[j]; *at; at++)
                text_add(&key, at, !strchr("0123456789.", *at));
            struct kind *kind = &firsts[map_add(&kinds, text_string(&key), key.length)];
            if (!kind->name)
                *kind = (struct kind){names[i], parts[i].warnings[j], i};
            kind->others += kind->last_part != i;
            kind->last_part = i;
        }
    }
    for (const struct kind *kind = firsts; kind < firsts + kinds.count; kind++) {
        if (kind->others)
            profile_warn(merged, "%s, and likewise %zu more: %s", kind->name, kind->others,
                         kind->text);
        else
            profile_warn(merged, "%s: %s", kind->name, kind->text);
    }
    map_deinit(&kinds);
}

static void doubt_the_builds(struct profile *merged)
{
    for (size_t i = 0; i < merged->module_count; i++)
        for (size_t j = 0; j < i; j++)
            if (merged->modules[i].path == merged->modules[j].path)
                profile_warn(
                    merged,
                    "the profiles are of different builds of %s, whose lines may not match.",
                    merged->modules[i].path);
}

void merge_more(struct profile *profile, const struct profile *more)
{
    add_thinned_samples(profile, more, interval_of(more), last_call_of(profile),
                        &(struct random){1});
    add_the_rest(profile, more, NULL);
    add_warnings(profile, more, (const char *[]){"more"}, 1);
    drop_odd_calls(profile);
    doubt_the_builds(profile);
}

bool merge_profiles(struct profile *merged, const struct profile *parts, const char *const names[],
                    size_t count, struct error *error)
{
    size_t first = 0, imports = 0;
    while (first + 1 < count && parts[first].imported_from)
        first++;
    const struct profile *model = &parts[first];
    AUTO_FREE char *first_scope = describe_scope(&model->scope);
    double widest = 0;
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *scope = describe_scope(&parts[i].scope);
        imports += parts[i].imported_from != NULL;
        if (!parts[i].imported_from && !same_string(scope, first_scope))
            return fail(error,
                        "cannot merge profiles of different scopes: %s has %s, and %s has %s. "
                        "Report them one by one.",
                        names[first], first_scope, names[i], scope);
        widest = fmax(widest, interval_of(&parts[i]));
    }
    for (size_t i = 0; i < model->command_count; i++)
        *APPEND(merged->command, merged->command_count) = profile_intern(merged, model->command[i]);
    merged->seed = model->seed;
    merged->scope = (struct scope){.function = profile_intern(merged, model->scope.function),
                                   .thread = profile_intern(merged, model->scope.thread),
                                   .condition = profile_intern(merged, model->scope.condition),
                                   .slower_than = model->scope.slower_than,
                                   .method = model->scope.method,
                                   .following = model->scope.following,
                                   .has_every_call = true,
                                   .cpu.is_known = true};
    uint64_t earlier_calls = 0;
    struct random random = {1};
    for (size_t i = 0; i < count; i++) {
        add_thinned_samples(merged, &parts[i], widest, earlier_calls, &random);
        earlier_calls += last_call_of(&parts[i]);
        add_the_rest(merged, &parts[i], names[i]);
    }
    add_warnings(merged, parts, names, count);
    if (imports) {
        AUTO_FREE char *files = xasprintf("%zu files", count);
        merged->imported_from = profile_intern(merged, files);
        profile_warn(merged, "other tools' stacks have no interval, so the files are pooled and "
                             "all stacks count alike.");
    }
    drop_odd_calls(merged);
    doubt_the_builds(merged);
    return true;
}
