/* Which lines a fix removed, and so what the first profile promised for it. */
#include <stdlib.h>

#include "analysis/diff.h"

/* What a further line adds must have lost half of its time, and that so much of the whole. */
static const double least_saving = 0.05;

struct candidate {
    struct change *line;
    double part_left;
};

static bool has_line(const struct sample *sample, const struct place *line)
{
    for (size_t level = 0; level < sample->frame_count; level++) {
        const struct place *place = sample->frames[level].place;
        if (place->line == line->line && place->file == line->file &&
            place->function == line->function)
            return true;
    }
    return false;
}

/* The samples of one side that have any of the lines marked so far. */
static uint64_t seen_with_predicted(const struct diff *diff, enum side side)
{
    const struct selection *selection = diff->sides[side];
    AUTO_FREE bool *counted = xcalloc(selection->count, sizeof *counted);
    uint64_t seen = 0;
    for (size_t j = 0; j < diff->lines.count; j++) {
        const struct change *line = &diff->lines.items[j];
        for (size_t i = 0; line->is_predicted && line->rows[side] && i < selection->count; i++) {
            if (!counted[i] && has_line(selection->samples[i], line->rows[side]->place)) {
                counted[i] = true;
                seen += selection->samples[i]->weight;
            }
        }
    }
    return seen;
}

static double cost_of(const struct diff *diff, enum side side, uint64_t samples)
{
    return diff->whole.cost[side] * samples / (diff->whole.seen[side] + !diff->whole.seen[side]);
}

static int most_gone_first(const void *a, const void *b)
{
    const struct candidate *x = a, *y = b;
    return x->line->is_mine != y->line->is_mine ? COMPARE(y->line->is_mine, x->line->is_mine)
           : x->part_left != y->part_left       ? COMPARE(x->part_left, y->part_left)
                                                : COMPARE(x->line, y->line);
}

/* Every caller of a line that shrank has shrunk too, but by less of its own time. So the lines
 * with the least left of them come first, and the user's own before others. */
void diff_predict(struct diff *diff)
{
    AUTO_FREE struct candidate *candidates = NULL;
    size_t count = 0;
    for (size_t i = 0; i < diff->lines.count; i++) {
        struct change *line = &diff->lines.items[i];
        if (line->significant && line->in_scope && line->cost[AFTER] < line->cost[BEFORE])
            *APPEND(candidates, count) = (struct candidate){
                line, cost_of(diff, AFTER, line->seen[AFTER] + 1) / line->cost[BEFORE]};
    }
    array_sort(candidates, count, sizeof *candidates, most_gone_first);
    uint64_t before = 0, after = 0;
    for (size_t i = 0; i < count; i++) {
        candidates[i].line->is_predicted = true;
        uint64_t seen[] = {seen_with_predicted(diff, BEFORE), seen_with_predicted(diff, AFTER)};
        double added = cost_of(diff, BEFORE, seen[BEFORE] - before),
               saving = added - cost_of(diff, AFTER, seen[AFTER] - after);
        if (i && (saving < added / 2 || saving < least_saving * diff->whole.cost[BEFORE])) {
            candidates[i].line->is_predicted = false;
        } else {
            before = seen[BEFORE];
            after = seen[AFTER];
        }
    }
    for (size_t i = 0; i < count; i++) {
        if (candidates[i].line->is_predicted) { /* unless a later one has all its samples */
            candidates[i].line->is_predicted = false;
            candidates[i].line->is_predicted = seen_with_predicted(diff, BEFORE) < before;
        }
    }
    if (before)
        diff->predicted =
            estimate_of(before, diff->sides[BEFORE]->whole_n, diff->sides[BEFORE]->whole_clumps);
}
