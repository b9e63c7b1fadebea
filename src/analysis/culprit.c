#include "analysis/culprit.h"

#include <string.h>

#include "analysis/tally.h"

/* Of the samples so far: a branch with less is a split, and one with still less is not followed. */
static const double nearly_all = 0.85, most = 0.6;

static const struct place *place_at(const struct sample *sample, size_t depth)
{
    size_t count = frames_after_start(sample);
    return depth < count ? sample->frames[count - 1 - depth].place : NULL;
}

static bool is_same_line(const struct place *a, const struct place *b)
{
    return a && a->function == b->function && a->file == b->file && a->line == b->line;
}

/* Leaves the samples of the commonest line at that depth, and returns their weight. */
static uint64_t keep_heaviest(struct selection *branch, size_t depth)
{
    struct tally lines = {0};
    for (size_t i = 0; i < branch->count; i++) {
        const struct place *place = place_at(branch->samples[i], depth);
        if (!place)
            continue;
        uint64_t key[] = {(uintptr_t)place->function, (uintptr_t)place->file, place->line};
        tally_count(&lines, branch->samples[i], key, sizeof key);
    }
    tally_sort(&lines);
    uint64_t seen = lines.count ? lines.rows->seen : 0;
    size_t kept = 0;
    for (size_t i = 0; seen && i < branch->count; i++)
        if (is_same_line(place_at(branch->samples[i], depth), place_at(lines.rows->sample, depth)))
            branch->samples[kept++] = branch->samples[i];
    branch->count = kept;
    tally_deinit(&lines);
    return seen;
}

static void copy_samples(struct selection *to, const struct selection *from)
{
    memcpy(to->samples, from->samples, from->count * sizeof *from->samples);
    to->count = from->count;
}

/* How much a place says to the user: 0 if it has not even a name. */
static int worth_of(const struct selection *selection, const struct place *place)
{
    if (strstr(place->function, "+0x") || strstr(place->function, "??"))
        return 0;
    return !selection->mine[place->number] ? 1 : place->file ? 3 : 2;
}

/* "It is all in main" is no finding, if that only hands the time on to several others. */
static bool says_nothing(const struct culprit *culprit, size_t depth)
{
    const struct selection *samples = &culprit->samples;
    uint64_t handed_on = 0;
    for (size_t i = 0; i < samples->count; i++)
        if (!samples->samples[i]->waiting && !samples->samples[i]->relation &&
            place_at(samples->samples[i], depth))
            handed_on += samples->samples[i]->weight;
    return culprit->place && culprit->seen >= nearly_all * samples->n &&
           2 * handed_on > culprit->seen &&
           !(culprit->place->file && samples->profile->scope.function);
}

/* The function that a line calls can have nearly all of its time, though none of its own lines has.
 */
static const struct place *usual_callee(const struct culprit *culprit, size_t depth)
{
    struct tally functions = {0};
    for (size_t i = 0; i < culprit->samples.count; i++) {
        const struct place *place = place_at(culprit->samples.samples[i], depth + 1);
        if (place && place->function != culprit->place->function)
            tally_count(&functions, culprit->samples.samples[i], &place->function,
                        sizeof place->function);
    }
    tally_sort(&functions);
    const struct place *usual = functions.count && functions.rows->seen >= most * culprit->seen
                                    ? place_at(functions.rows->sample, depth + 1)
                                    : NULL;
    tally_deinit(&functions);
    return usual && worth_of(&culprit->samples, usual) ? usual : NULL;
}

void culprit_init(struct culprit *culprit, const struct selection *selection)
{
    struct selection branch;
    selection_init_empty(&branch, selection);
    copy_samples(&branch, selection);
    *culprit = (struct culprit){0};
    selection_init_empty(&culprit->samples, selection);
    /* Under -f, a line of the function says more than one of a helper that it merely calls. */
    bool needs_split =
        selection->profile->scope.function && selection->count && !selection->samples[0]->relation;
    uint64_t first = 0;
    int best = -1;
    for (size_t depth = 0; branch.count; depth++) {
        uint64_t seen = keep_heaviest(&branch, depth);
        first = !first || (seen < most * first && says_nothing(culprit, depth)) ? seen : first;
        if (!seen || seen < most * first)
            break;
        const struct place *place = place_at(branch.samples[0], depth);
        int worth = worth_of(selection, place);
        bool is_split = seen < nearly_all * culprit->seen;
        if (worth > best || (worth == best && (is_split || !needs_split || !place->file))) {
            best = worth;
            copy_samples(&culprit->samples, &branch);
            culprit->seen = seen;
            culprit->place = place;
            culprit->inner = usual_callee(culprit, depth);
        } else if (worth && place->function != culprit->place->function) {
            culprit->inner = place;
        }
    }
    selection_deinit(&branch);
}

void culprit_deinit(struct culprit *culprit)
{
    selection_deinit(&culprit->samples);
}
