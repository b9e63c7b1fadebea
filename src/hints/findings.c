#include "hints/findings.h"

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
    size_t stacks = 0;
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        const char *evidence = match_hint(hint, patterns, sample);
        if (!evidence)
            continue;
        stacks++;
        finding->seen += sample->weight;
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
    return finding->seen >= 2 && (stacks >= 2 || !hint->needs_repeats) &&
           estimate_of(finding->seen, selection->n).low >= least_low_end;
}

static int most_seen_first(const void *a, const void *b)
{
    const struct finding *x = a, *y = b;
    return x->seen != y->seen ? COMPARE(y->seen, x->seen) : COMPARE(x->hint, y->hint);
}

struct finding *find_hints(const struct prompts *prompts, const struct selection *selection,
                           size_t *count)
{
    struct finding *findings = NULL, finding;
    *count = 0;
    for (size_t i = 0; i < prompts->hint_count; i++)
        if (try_hint(&prompts->hints[i], selection, &finding))
            *APPEND(findings, *count) = finding;
    array_sort(findings, *count, sizeof *findings, most_seen_first);
    return findings;
}
