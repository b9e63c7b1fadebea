#include "hints/findings.h"

#include "analysis/blockers.h"
#include "analysis/estimate.h"
#include "analysis/pattern.h"
#include "analysis/tally.h"

static const double least_low_end = 0.05;

static const char *match_hint(const struct hint *hint, const struct pattern patterns[],
                              const struct sample *sample)
{
    const char *evidence = NULL;
    for (size_t i = 0; !evidence && i < hint->condition_count; i++) {
        const struct condition *when = &hint->conditions[i];
        if (!when->excludes &&
            (!when->bytes_under || (sample->bytes && sample->bytes < when->bytes_under)))
            evidence = pattern_match(&patterns[i], sample);
    }
    for (size_t i = 0; evidence && i < hint->condition_count; i++)
        if (hint->conditions[i].excludes && pattern_match(&patterns[i], sample))
            return NULL;
    return evidence;
}

static const char *commonest(struct tally *tally)
{
    tally_sort(tally);
    return tally->count ? *(const char *const *)tally->keys.keys[tally->rows->number].bytes : NULL;
}

static bool is_finding(uint64_t seen, const struct selection *selection)
{
    return seen >= 2 && estimate_of(seen, selection->n, selection->clumps).low >= least_low_end;
}

/* One wait can leave several stacks, since a tick may come while its thread wakes up. So what
 * shows a repeat is the samples outside each run's longest wait. */
struct repeats {
    size_t stacks;
    unsigned run, longest_in_run;
    uint64_t in_longest_waits;
};

static void repeats_add(struct repeats *repeats, const struct sample *sample)
{
    repeats->stacks++;
    if (sample->run != repeats->run)
        repeats->longest_in_run = 0;
    repeats->run = sample->run;
    if (sample->waiting && sample->weight > 1 && sample->weight > repeats->longest_in_run) {
        repeats->in_longest_waits += sample->weight - repeats->longest_in_run;
        repeats->longest_in_run = sample->weight;
    }
}

static bool try_hint(const struct hint *hint, const struct selection *selection,
                     struct finding *finding)
{
    AUTO_FREE struct pattern *patterns = xcalloc(hint->condition_count, sizeof *patterns);
    for (size_t i = 0; i < hint->condition_count; i++) {
        pattern_init(&patterns[i], selection->profile, hint->conditions[i].pattern);
        patterns[i].only_in_scope = true;
    }
    *finding = (struct finding){hint};
    struct tally names = {0}, targets = {0};
    struct repeats repeats = {0};
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        const char *evidence = match_hint(hint, patterns, sample);
        if (!evidence)
            continue;
        repeats_add(&repeats, sample);
        finding->seen += sample->weight;
        finding->relation = sample->relation;
        tally_count(&names, sample, &evidence, sizeof evidence);
        if (sample->target && evidence == sample->syscall)
            tally_count(&targets, sample, &sample->target, sizeof sample->target);
    }
    finding->evidence = commonest(&names);
    finding->has_kin = names.count > 1;
    const char *target = commonest(&targets);
    finding->target = target && 2 * targets.rows->seen > finding->seen ? target : NULL;
    tally_deinit(&names);
    tally_deinit(&targets);
    for (size_t i = 0; i < hint->condition_count; i++)
        pattern_deinit(&patterns[i]);
    if (!hint->needs_repeats)
        return is_finding(finding->seen, selection);
    return repeats.stacks >= 2 && is_finding(finding->seen - repeats.in_longest_waits, selection);
}

static int most_seen_first(const void *a, const void *b)
{
    const struct finding *x = a, *y = b;
    return x->seen != y->seen   ? COMPARE(y->seen, x->seen)
           : x->hint != y->hint ? COMPARE(x->hint, y->hint)
                                : COMPARE(!y->relation, !x->relation);
}

static void add_findings(const struct prompts *prompts, const struct selection *selection,
                         struct finding **findings, size_t *count)
{
    struct finding finding;
    for (size_t i = 0; selection->count && i < prompts->hint_count; i++)
        if (try_hint(&prompts->hints[i], selection, &finding))
            *APPEND(*findings, *count) = finding;
}

struct finding *find_hints(const struct prompts *prompts, const struct selection *selection,
                           size_t *count)
{
    struct finding *findings = NULL;
    struct selection blockers;
    *count = 0;
    select_blockers(&blockers, selection, NULL, NULL);
    add_findings(prompts, selection, &findings, count);
    add_findings(prompts, &blockers, &findings, count);
    array_sort(findings, *count, sizeof *findings, most_seen_first);
    selection_deinit(&blockers);
    return findings;
}
