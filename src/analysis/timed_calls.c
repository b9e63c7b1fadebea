#include "analysis/timed_calls.h"

#include <math.h>
#include <string.h>

#include "analysis/tally.h"
#include "base/duration.h"
#include "base/text.h"

bool has_typical_times(const struct scope *scope)
{
    return scope->has_every_call || scope->following == FOLLOWS_SOME;
}

static void add_sampled(struct text *text, const struct scope *scope)
{
    text_printf(text, "Only the %scalls that a sample landed in were timed, so ",
                scope->slower_than ? "" : "long ");
    if (scope->has_every_call)
        text_add_string(text, "nothing is known of the quicker ones.");
    else if (scope->surely_found)
        text_printf(text, "some under %s may be missing, and their number is unknown.",
                    format_duration(scope->surely_found).text);
    else
        text_add_string(text, "the number of calls and their usual time are unknown.");
}

char *describe_following(const struct scope *scope)
{
    struct text text = {0};
    double percent = 100 * scope->followed_share;
    switch (scope->following) {
    case FOLLOWS_NONE:
        return scope->method == SCOPE_FILTER ? xstrdup("Scope by filter, so calls are not counted.")
                                             : NULL;
    case FOLLOWS_ALL:
        text_add_string(&text, "Every call was timed.");
        break;
    case FOLLOWS_SOME:
        text_add_string(&text, "Only a random part of the calls was timed");
        if (percent)
            text_printf(&text, " (%.*f%%)", (int)fmax(0, 1 - floor(log10(percent))), percent);
        text_add_string(&text, ", so their number is unknown, their total time is rough, and the "
                               "slowest may be missing.");
        break;
    case FOLLOWS_SAMPLED:
        add_sampled(&text, scope);
        break;
    }
    if (scope->has_labels_from_within)
        text_add_string(&text, " Labels were read during the calls.");
    return text_release(&text);
}

double longest_call(const struct profile *profile)
{
    return fmax(profile->scope.call_times.max,
                profile->slowest_count ? profile->slowest->call_seconds : 0);
}

/* Without debug info, the innermost name in the user's own code is the next best thing. */
size_t telling_level(const struct selection *selection, const struct sample *sample)
{
    size_t own = innermost_own_level(selection, sample);
    for (size_t level = 0; level < own && !sample->frames[own].place->file; level++) {
        const struct place *place = sample->frames[level].place;
        if (selection->mine[place->number] && !strstr(place->function, "+0x"))
            return level;
    }
    return own;
}

static const struct place *own_place(const struct selection *selection, const struct sample *sample)
{
    return sample->frame_count ? sample->frames[telling_level(selection, sample)].place : NULL;
}

const struct place *timed_call_place(const struct selection *selection,
                                     const struct timed_call *call)
{
    return own_place(selection, call->stack);
}

static int slowest_first(const void *a, const void *b)
{
    const struct sample *x = ((const struct timed_call *)a)->stack,
                        *y = ((const struct timed_call *)b)->stack;
    return x->call_seconds != y->call_seconds ? COMPARE(y->call_seconds, x->call_seconds)
                                              : COMPARE(x->call, y->call);
}

struct timed_call *timed_calls_of(const struct selection *selection, size_t *count)
{
    const struct profile *profile = selection->profile;
    struct tally lines = {0};
    for (size_t i = 0; i < selection->count; i++) {
        const struct sample *sample = selection->samples[i];
        const struct place *place = own_place(selection, sample);
        uint64_t key[] = {sample->call, place ? (uintptr_t)place->function : 0,
                          place ? place->line : 0};
        if (sample->call && sample->call_seconds >= 0)
            tally_count(&lines, sample, key, sizeof key);
    }
    tally_sort(&lines);
    struct timed_call *calls = xcalloc(lines.count + profile->slowest_count, sizeof *calls);
    struct map numbers = {0};
    for (const struct row *row = lines.rows; row < lines.rows + lines.count; row++) {
        struct timed_call *call = &calls[map_add(&numbers, &row->sample->call, sizeof(uint64_t))];
        if (!call->stack)
            *call = (struct timed_call){row->sample, UNKNOWN_SECONDS};
        call->seen += row->seen;
    }
    /* The recording chose these stacks from many more than it has kept as samples. */
    for (const struct sample *slow = profile->slowest;
         slow < profile->slowest + profile->slowest_count; slow++) {
        if (selection->n != selection->whole_n &&
            !map_find(&numbers, &slow->call, sizeof slow->call, NULL))
            continue;
        struct timed_call *call = &calls[map_add(&numbers, &slow->call, sizeof slow->call)];
        call->stack = slow->frame_count || !call->stack ? slow : call->stack;
        call->began = slow->seconds;
    }
    *count = numbers.count;
    array_sort(calls, *count, sizeof *calls, slowest_first);
    map_deinit(&numbers);
    tally_deinit(&lines);
    return calls;
}
