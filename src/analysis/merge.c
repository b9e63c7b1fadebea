#include "analysis/merge.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/duration.h"
#include "base/random.h"
#include "base/text.h"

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

static void add_thinned_samples(struct profile *merged, const struct profile *part, double interval,
                                struct random *random)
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
        sample.run += sample.run ? merged->run_count : 0;
        sample.call += sample.call ? merged->scope.calls : 0;
        if (sample.weight)
            profile_add_sample(merged, &sample, idle);
    }
}

static void add_the_rest(struct profile *merged, const struct profile *part, const char *name)
{
    merged->scope.seconds = merged->scope.seconds < 0 || part->scope.seconds < 0
                                ? UNKNOWN_SECONDS
                                : merged->scope.seconds + part->scope.seconds;
    merged->lacks_sample_count |= part->lacks_sample_count;
    merged->scope.stop_seconds += part->scope.stop_seconds;
    merged->scope.dropped_seconds += part->scope.dropped_seconds;
    merged->scope.calls += part->scope.calls;
    histogram_merge(&merged->scope.call_times, &part->scope.call_times);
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
    for (size_t i = 0; i < part->label_count; i++) {
        struct label *label = profile_label(merged, part->labels[i].name);
        label->calls += part->labels[i].calls;
        label->seconds += part->labels[i].seconds;
    }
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
    add_thinned_samples(profile, more, interval_of(more), &(struct random){1});
    add_the_rest(profile, more, NULL);
    add_warnings(profile, more, (const char *[]){"more"}, 1);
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
    bool methods_differ = false;
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *scope = describe_scope(&parts[i].scope);
        imports += parts[i].imported_from != NULL;
        if (!parts[i].imported_from && !same_string(scope, first_scope))
            return fail(error,
                        "cannot merge profiles of different scopes: %s has %s, and %s has %s. "
                        "Report them one by one.",
                        names[first], first_scope, names[i], scope);
        widest = fmax(widest, interval_of(&parts[i]));
        methods_differ |= parts[i].scope.method != model->scope.method;
    }
    for (size_t i = 0; i < model->command_count; i++)
        *APPEND(merged->command, merged->command_count) = profile_intern(merged, model->command[i]);
    merged->seed = model->seed;
    merged->scope = (struct scope){.function = profile_intern(merged, model->scope.function),
                                   .thread = profile_intern(merged, model->scope.thread),
                                   .condition = profile_intern(merged, model->scope.condition),
                                   .slower_than = model->scope.slower_than,
                                   .method = methods_differ ? SCOPE_FILTER : model->scope.method};
    struct random random = {1};
    for (size_t i = 0; i < count; i++) {
        add_thinned_samples(merged, &parts[i], widest, &random);
        add_the_rest(merged, &parts[i], names[i]);
    }
    add_warnings(merged, parts, names, count);
    if (imports) {
        AUTO_FREE char *files = xasprintf("%zu files", count);
        merged->imported_from = profile_intern(merged, files);
        profile_warn(merged, "stacks from other tools have no interval, so the files are pooled, "
                             "with each stack counting the same.");
    }
    if (methods_differ) {
        merged->scope.calls = 0;
        histogram_deinit(&merged->scope.call_times);
        profile_warn(
            merged,
            "only some of the profiles counted calls, so there are no call counts or times.");
    }
    doubt_the_builds(merged);
    return true;
}
