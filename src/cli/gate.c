#include "cli/gate.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/estimate.h"
#include "analysis/pattern.h"
#include "base/number.h"
#include "base/text.h"

bool gates_init(struct gates *gates, const struct strings *options, struct error *error)
{
    *gates = (struct gates){0};
    for (size_t i = 0; i < options->count; i++) {
        const char *typed = options->items[i], *equals = strrchr(typed, '=');
        AUTO_FREE char *number =
            equals ? xstrndup(equals + 1, strlen(equals + 1) - ends_with(equals, "%")) : NULL;
        double percent;
        if (!number || equals == typed || !parse_real(number, &percent) || percent > 100)
            return fail(error,
                        "--fail-above takes PATTERN=PERCENT, from 0 to 100, such as sys:fsync=20, "
                        "not '%s'.",
                        typed);
        *APPEND(gates->items, gates->count) =
            (struct gate){xstrndup(typed, equals - typed), percent};
    }
    return true;
}

void gates_deinit(struct gates *gates)
{
    for (size_t i = 0; i < gates->count; i++)
        free(gates->items[i].pattern);
    free(gates->items);
}

static bool is_passed(const struct gate *gate, const struct selection *selection)
{
    struct pattern pattern;
    pattern_init(&pattern, selection->profile, gate->pattern);
    uint64_t seen = 0;
    for (size_t i = 0; i < selection->count; i++)
        seen += pattern_match(&pattern, selection->samples[i]) ? selection->samples[i]->weight : 0;
    AUTO_FREE char *complaint = pattern_complaint(&pattern);
    pattern_deinit(&pattern);
    double least = 100 * share_is_at_least(seen, selection->n, selection->clumps);
    if (complaint)
        complain("warning: --fail-above passes, because %s", complaint);
    if (least > gate->percent)
        complain("%s is on %" PRIu64 " of %" PRIu64 " samples: at least %.1f%% of the time, which "
                 "is above the limit of %g%%.",
                 gate->pattern, seen, selection->n, least, gate->percent);
    return least <= gate->percent;
}

int gates_check(const struct gates *gates, const struct selection *selection)
{
    if (gates->count && !selection->n) {
        complain("--fail-above has no samples to judge by. %s",
                 selection->whole_n ? "Narrow them less." : "Check that the function is called.");
        return STATUS_NO_SAMPLES;
    }
    bool passed = true;
    for (size_t i = 0; i < gates->count; i++)
        passed &= is_passed(&gates->items[i], selection);
    return passed ? 0 : STATUS_ABOVE_LIMIT;
}
