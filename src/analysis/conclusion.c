#include "analysis/conclusion.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/blockers.h"
#include "analysis/busy.h"
#include "analysis/culprit.h"
#include "analysis/short_name.h"
#include "analysis/tally.h"
#include "analysis/values.h"
#include "base/escape.h"
#include "base/text.h"

enum { FEWEST_SAMPLES = 5, LONGEST_NAME = 48, LONGEST_VALUE = 70, VALUES_TRIED = 8 };
/* The share that a finding surely has, and how many of its samples a value must go with. */
static const double stands_out = 0.15, goes_with = 0.8;

static void say(struct conclusion *conclusion, struct text *sentence)
{
    text_add_char(sentence, '.');
    conclusion->sentences[conclusion->count++] = text_release(sentence);
}

static void add_name(struct text *text, const struct place *place)
{
    AUTO_FREE char *name = short_name(place->function, LONGEST_NAME);
    text_add_string(text, name);
}

static void add_where(struct text *text, const struct place *place)
{
    text_add_string(text, "in ");
    add_name(text, place);
    if (place->file)
        text_printf(text, " at %s:%" PRIu64, path_basename(place->file), place->line);
}

/* The commonest wait, or the commonest kind of wait, if it has over half of the samples. */
static const struct sample *usual_wait(const struct culprit *culprit, bool by_target)
{
    struct tally waits = {0};
    for (size_t i = 0; i < culprit->samples.count; i++) {
        const struct sample *sample = culprit->samples.samples[i];
        const char *key[] = {sample->syscall, sample->wait_kind, by_target ? sample->target : NULL};
        if (sample->waiting)
            tally_count(&waits, sample, key, sizeof key);
    }
    tally_sort(&waits);
    const struct sample *usual =
        waits.count && 2 * waits.rows->seen > culprit->seen ? waits.rows->sample : NULL;
    tally_deinit(&waits);
    return usual;
}

static void add_activity(struct text *text, const struct culprit *culprit)
{
    const struct sample *exact = usual_wait(culprit, true),
                        *wait = exact ? exact : usual_wait(culprit, false);
    const char *target =
        exact && exact->target && !starts_with(exact->target, "0x") ? exact->target : NULL;
    target = target && *target == '/' && !strstr(target, ", ") ? path_basename(target) : target;
    if (wait && same_string(wait->wait_kind, "join")) {
        text_add_string(text, ", mostly waiting for a thread to end");
    } else if (wait && wait->wait_kind) {
        text_printf(text, ", mostly waiting for %s %s%s%s", target ? "the" : "a", wait->wait_kind,
                    target ? " " : "", target ? target : "");
    } else if (wait) {
        text_printf(text, ", mostly waiting in %s%s%s", wait->syscall, target ? " on " : "",
                    target ? target : "");
    } else if (culprit->inner) {
        text_add_string(text, ", mostly within ");
        add_name(text, culprit->inner);
    }
}

static void add_value(struct text *text, const struct selection *selection,
                      const struct culprit *culprit)
{
    struct repeated_values values;
    repeated_values_init(&values, selection);
    repeated_values_keep_telling(&values, OF_VARIABLES, selection->n, VALUES_TRIED);
    for (const struct repeated_value *value = values.items; value < values.items + values.count;
         value++) {
        uint64_t seen = 0;
        for (size_t i = 0; i < culprit->samples.count; i++)
            seen += sample_uses_value(selection->profile, culprit->samples.samples[i], value)
                        ? culprit->samples.samples[i]->weight
                        : 0;
        if (value->is_mine && (value->function || !value->never_changes) &&
            seen >= goes_with * culprit->seen) {
            size_t length = text_prefix_fitting(value->value, LONGEST_VALUE);
            text_printf(text, ", with %s = %.*s%s", value->name, (int)length, value->value,
                        value->value[length] ? "..." : "");
            break;
        }
    }
    repeated_values_deinit(&values);
}

static double least_share(const struct selection *selection, uint64_t seen)
{
    struct estimate estimate = selection_share(selection, seen, selection->n);
    return isnan(estimate.low) ? estimate.share : estimate.low;
}

static double percent_of(const struct selection *selection, uint64_t seen)
{
    return 100 * selection_share(selection, seen, selection->n).share;
}

static void add_share(struct text *text, const struct selection *busy, const struct selection *all,
                      uint64_t seen)
{
    text_printf(text, "%s of %s (%.0f%%) is ",
                least_share(busy, seen) > 0.5 ? "Most" : "The largest part",
                busy->n < all->n        ? "the threads' busy time"
                : all->n < all->whole_n ? "this time"
                : all->has_speedups     ? "the time"
                                        : "the threads' time",
                percent_of(busy, seen));
}

static void say_speedup(struct conclusion *conclusion, const struct selection *selection,
                        uint64_t seen)
{
    struct estimate whole = selection_share_of_whole(selection, seen, selection->n);
    struct text text = {0};
    if (!selection->has_speedups || isnan(whole.low) || speedup_from(whole.low) < 1.05)
        return;
    const char *function = selection->profile->scope.function;
    text_printf(&text, "If that cost nothing, %s would be ",
                !function                  ? "the program"
                : strpbrk(function, " ,:") ? "the scope"
                                           : function);
    if (whole.high >= 0.99)
        text_printf(&text, "over %s times as fast", format_factor(speedup_from(whole.low)).text);
    else
        text_printf(&text, "%s times as fast (%s to %s)",
                    format_factor(speedup_from(whole.share)).text,
                    format_factor(speedup_from(whole.low)).text,
                    format_factor(speedup_from(whole.high)).text);
    say(conclusion, &text);
}

/* Returns the samples that a fix in the blocker would save; 0 if it names no place. */
static uint64_t say_blocker(struct conclusion *conclusion, const struct culprit *waiting)
{
    struct selection blockers;
    struct culprit culprit;
    select_blockers(&blockers, &waiting->samples, NULL, NULL);
    culprit_init(&culprit, &blockers);
    uint64_t seen = 3 * culprit.seen > waiting->seen ? culprit.seen : 0;
    if (seen) {
        const struct sample *blocker = culprit.samples.samples[0];
        bool has_one_name = blocker->thread != NULL;
        for (size_t i = 0; i < culprit.samples.count; i++)
            has_one_name &= culprit.samples.samples[i]->thread == blocker->thread;
        struct text text = {0};
        text_printf(&text, "For %.0f%% of the time, the %s%s%s%s is ", percent_of(&blockers, seen),
                    blocker->relation, has_one_name ? " \"" : "",
                    has_one_name ? blocker->thread : "", has_one_name ? "\"" : "");
        add_where(&text, culprit.place);
        add_activity(&text, &culprit);
        add_value(&text, &blockers, &culprit);
        say(conclusion, &text);
    }
    culprit_deinit(&culprit);
    selection_deinit(&blockers);
    return seen;
}

static bool is_deadlocked(const struct culprit *culprit)
{
    for (size_t i = 0; i < culprit->samples.count; i++)
        if (is_in_deadlock(culprit->samples.samples[i]))
            return true;
    return false;
}

static void say_culprit(struct conclusion *conclusion, const struct selection *busy,
                        const struct selection *all, const struct culprit *culprit)
{
    struct text text = {0};
    add_share(&text, busy, all, culprit->seen);
    add_where(&text, culprit->place);
    add_activity(&text, culprit);
    add_value(&text, busy, culprit);
    say(conclusion, &text);
    if (is_deadlocked(culprit)) {
        text_add_string(&text, "That wait is in a deadlock");
        say(conclusion, &text);
        return;
    }
    uint64_t of_blocker = say_blocker(conclusion, culprit);
    say_speedup(conclusion, busy, of_blocker ? of_blocker : culprit->seen);
}

/* One function can be costly although none of its many callers is. */
static void say_spread(struct conclusion *conclusion, const struct selection *busy,
                       const struct selection *all)
{
    struct tally functions = {0};
    struct text text = {0};
    tally_functions(&functions, busy);
    const struct row *top = functions.rows;
    for (const struct row *row = functions.rows; row < functions.rows + functions.count; row++)
        top = row->self > top->self ? row : top;
    bool is_found = top && least_share(busy, top->self) >= stands_out;
    if (is_found) {
        add_share(&text, busy, all, top->self);
        text_add_string(&text, "in ");
        add_name(&text, top->place);
        text_add_string(&text, " itself, and is spread over many lines");
    } else {
        text_printf(&text,
                    "Nothing stands out: no branch, and no function's own code, surely takes "
                    "%.0f%% of the time",
                    100 * stands_out);
    }
    say(conclusion, &text);
    if (is_found)
        say_speedup(conclusion, busy, top->self);
    tally_deinit(&functions);
}

void conclusion_init(struct conclusion *conclusion, const struct selection *selection)
{
    struct selection busy;
    struct culprit culprit;
    *conclusion = (struct conclusion){0};
    select_busy(&busy, selection);
    culprit_init(&culprit, &busy);
    if (busy.n >= FEWEST_SAMPLES && culprit.place && least_share(&busy, culprit.seen) >= stands_out)
        say_culprit(conclusion, &busy, selection, &culprit);
    else if (busy.n >= FEWEST_SAMPLES)
        say_spread(conclusion, &busy, selection);
    else if (busy.n)
        conclusion->sentences[conclusion->count++] =
            xstrdup("There are too few samples for a conclusion.");
    culprit_deinit(&culprit);
    selection_deinit(&busy);
}

void conclusion_deinit(struct conclusion *conclusion)
{
    while (conclusion->count)
        free(conclusion->sentences[--conclusion->count]);
}
