#include "analysis/tags.h"

#include <math.h>

/* The review shows each stack when the first of its ticks comes up, in a random order of all ticks.
 * So those looked at are a fair draw if each counts the ticks that came before the first stack that
 * was not looked at. */
static unsigned *ticks_looked_at(const struct selection *selection)
{
    double end = INFINITY;
    for (size_t i = 0; i < selection->count; i++)
        if (!selection->samples[i]->looked_at)
            end = fmin(end, sample_turn(selection->profile, selection->samples[i], 0, NULL));
    unsigned *ticks = xcalloc(selection->count, sizeof *ticks);
    for (size_t i = 0; i < selection->count; i++) {
        if (selection->samples[i]->looked_at) {
            sample_turn(selection->profile, selection->samples[i], end, &ticks[i]);
            ticks[i] += !ticks[i];
        }
    }
    return ticks;
}

static int most_seen_first(const void *a, const void *b)
{
    const struct tag_count *x = a, *y = b;
    return x->seen != y->seen ? COMPARE(y->seen, x->seen) : COMPARE(x->tag, y->tag);
}

struct tag_count *count_tags(const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    AUTO_FREE unsigned *looked_at = profile->tag_count ? ticks_looked_at(selection) : NULL;
    struct tag_count *counts = xcalloc(profile->tag_count, sizeof *counts);
    for (size_t t = 0; t < profile->tag_count; t++) {
        const struct tag *tag = &profile->tags[t];
        struct tag_count whole = {tag, 0, selection->n, false}, by_eye = {tag, 0, 0, tag->by_eye};
        for (size_t i = 0; i < selection->count; i++) {
            bool tagged = sample_has_tag(selection->samples[i], tag->name);
            whole.seen += tagged ? selection->samples[i]->weight : 0;
            by_eye.seen += tagged ? looked_at[i] : 0;
            by_eye.of += looked_at[i];
            /* A sample that was picked out of the list is no part of a random draw. */
            by_eye.of_looked_at &= !tagged || looked_at[i];
        }
        counts[t] = by_eye.of_looked_at ? by_eye : whole;
    }
    array_sort(counts, profile->tag_count, sizeof *counts, most_seen_first);
    return counts;
}
