#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "analysis/conclusion.h"
#include "analysis/tally.h"
#include "analysis/time_use.h"
#include "analysis/timed_calls.h"
#include "views/table.h"
#include "views/views.h"

static const double worth_symbols = 0.1;

static void view_headline(const struct page *page, const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    const struct scope *scope = &profile->scope;
    AUTO_TEXT struct text text = {0};
    AUTO_FREE char *subject = profile_subject(profile);
    text_printf(&text, "%s: %" PRIu64 " %s%s", subject, selection->whole_n,
                profile->lacks_sample_count ? "part" : "sample", plural(selection->whole_n));
    if (scope->has_every_call)
        text_printf(&text, " over %" PRIu64 " call%s", scope->calls, plural(scope->calls));
    else if (scope->condition || scope->slower_than)
        text_add_string(&text, " of calls");
    if (scope->condition)
        text_printf(&text, " with %s", scope->condition);
    if (scope->slower_than)
        text_printf(&text, " slower than %s", format_duration(scope->slower_than).text);
    if (profile->run_count > 1)
        text_printf(&text, " in %zu runs", profile->run_count);
    if (scope->seconds >= 0)
        text_printf(
            &text, ", %s%s %s", scope->function && scope->following != FOLLOWS_ALL ? "about " : "",
            format_duration(scope->seconds).text, scope->function ? "in scope" : "of thread time");
    page_wrap(page, BOLD, 2, "%s", text_string(&text));
}

static void add_missing_symbols(struct text *text, const struct selection *selection)
{
    struct tally modules = {0};
    tally_missing_symbols(&modules, selection);
    const struct row *row = modules.rows;
    if (modules.count && row->seen >= worth_symbols * selection->n) {
        const char *name = path_basename(row->place->module);
        if (selection->mine[row->place->number])
            text_printf(text,
                        "%s has no debug info: build it with -g, or install its debug symbols, for "
                        "lines and values. ",
                        name);
        else
            text_printf(text,
                        "Debug symbols for %s would help most: it has unnamed frames in %.0f%% of "
                        "the samples. ",
                        name, 100.0 * row->seen / selection->n);
    }
    tally_deinit(&modules);
}

static void add_call_times(struct text *text, const struct selection *selection)
{
    const struct scope *scope = &selection->profile->scope;
    struct histogram times = selection_call_times(selection);
    struct short_text max = format_duration(times.max),
                      median = format_duration(times.count ? histogram_quantile(&times, 0.5) : 0);
    if (selection->n != selection->whole_n && times.count)
        text_printf(
            text, "The %" PRIu64 " %scall%s that the narrowed samples are in: median %s, max %s. ",
            times.count, scope->following == FOLLOWS_ALL ? "" : "timed ", plural(times.count),
            median.text, max.text);
    else if (times.count == 1)
        text_printf(text, "%s took %s. ",
                    scope->calls == 1 && scope->has_every_call ? "The call" : "One call", max.text);
    else if (times.count && has_typical_times(scope))
        text_printf(text, "%s: median %s, p99 %s, max %s. ",
                    scope->has_every_call ? "Calls" : "Timed calls", median.text,
                    format_duration(histogram_quantile(&times, 0.99)).text, max.text);
    else if (times.count)
        text_printf(text, "Of the %" PRIu64 " calls timed to their end, the longest took %s. ",
                    times.count, max.text);
    histogram_deinit(&times);
}

void view_summary(const struct page *page, const struct selection *selection)
{
    const struct profile *profile = selection->profile;
    bool is_narrowed = selection->n != selection->whole_n;
    view_headline(page, selection);
    AUTO_TEXT struct text text = {0};
    AUTO_FREE char *following = describe_following(&profile->scope);
    if (following &&
        (profile->scope.following != FOLLOWS_ALL || profile->scope.call_times.count > 1))
        text_printf(&text, "%s ", following);
    add_call_times(&text, selection);
    AUTO_FREE char *use = describe_time_use(selection), *explanation = explain_time_use(selection);
    if (use)
        text_printf(&text, "%s ", use);
    if (profile->pauses.count)
        text_printf(&text, "Paused %s a sample. ",
                    format_duration(histogram_quantile(&profile->pauses, 0.5)).text);
    if (!selection->has_speedups)
        text_printf(&text, "Threads are pooled, so no speedup follows%s.",
                    profile->imported_from ? "" : "; -f gives one");
    page_wrap(page, PLAIN, 0, "%s", text_string(&text));
    if (explanation)
        page_wrap(page, BOLD, 2, "%s", explanation);
    if (is_narrowed)
        page_wrap(page, PLAIN, 0,
                  "Narrowed to %" PRIu64
                  " sample%s (%s): shares are of those, speedups of all %" PRIu64 ".",
                  selection->n, plural(selection->n), selection->narrowed_by, selection->whole_n);
}

void view_conclusion(const struct page *page, const struct selection *selection)
{
    struct conclusion conclusion;
    AUTO_TEXT struct text text = {0};
    conclusion_init(&conclusion, selection);
    for (size_t i = 0; i < conclusion.count; i++)
        text_printf(&text, "%s ", conclusion.sentences[i]);
    if (conclusion.count) {
        page_gap(page);
        page_wrap(page, BOLD, 0, "%s", text_string(&text));
    }
    conclusion_deinit(&conclusion);
}

/* A warning's first sentence says how to read the numbers, and the rest is advice. Returns that
 * rest, or the warning's end. */
static const char *advice_in(const char *warning)
{
    const char *end = strstr(warning, ". ");
    return end ? end + 2 : strchr(warning, '\0');
}

void view_advice(const struct page *page, const struct selection *selection, size_t first_warning)
{
    AUTO_TEXT struct text text = {0};
    for (size_t i = first_warning; i < selection->profile->warning_count; i++) {
        const char *advice = advice_in(selection->profile->warnings[i]);
        text_printf(&text, "%s%s", advice, *advice ? " " : "");
    }
    add_missing_symbols(&text, selection);
    if (text.length) {
        page_gap(page);
        page_wrap(page, PLAIN, 2, "Advice: %s", text_string(&text));
    }
}

void view_warnings(const struct page *page, const struct profile *profile, size_t first,
                   bool with_advice)
{
    for (size_t i = first; i < profile->warning_count; i++) {
        const char *warning = profile->warnings[i];
        page_wrap(page, ALERT, 2, "Warning: %.*s",
                  with_advice ? -1 : (int)(advice_in(warning) - warning), warning);
    }
}

void view_estimate(const struct page *page, struct estimate estimate, bool with_speedup)
{
    int decimals = estimate.high - estimate.low < 0.03;
    if (isnan(estimate.high)) {
        page_line(page, PLAIN, "That is %.1f%% of the time.", 100 * estimate.share);
        return;
    }
    page_line(page, PLAIN,
              "Seen on %" PRIu64 " of %" PRIu64
              ": %.*f%% of the time (90%% range: %.*f to %.*f%%).",
              estimate.seen, estimate.of, decimals, 100 * estimate.share, decimals,
              100 * estimate.low, decimals, 100 * estimate.high);
    if (with_speedup)
        page_line(page, PLAIN, "Removing it gives a speedup of %sx (%s to %s).",
                  format_factor(speedup_from(estimate.share)).text,
                  format_factor(speedup_from(estimate.low)).text,
                  format_factor(speedup_from(estimate.high)).text);
}
