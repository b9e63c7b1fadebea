#include <inttypes.h>
#include <math.h>
#include <string.h>

#include "views/table.h"
#include "views/views.h"

enum { MOST_BARS = 16, BAR_WIDTH = 30 };

static void view_times(const struct page *page, const char *title, const struct histogram *times)
{
    if (!times->count) {
        page_wrap(page, PLAIN, 0,
                  "There are no call times. They need -f and the breakpoint scope, and a call that "
                  "ends.");
        return;
    }
    /* Steps of equal ratio, and no finer than the times are known. */
    double shortest = fmax(times->bins->total / times->bins->count, 1e-6);
    double span = log(fmax(times->max, shortest) / shortest),
           step = fmax(span / (MOST_BARS - 0.01), log(1.1));
    struct histogram_bin bars[MOST_BARS] = {0};
    size_t bar_count = (size_t)(span / step) + 1;
    uint64_t tallest = 0;
    for (const struct histogram_bin *bin = times->bins; bin < times->bins + times->bin_count;
         bin++) {
        struct histogram_bin *bar = &bars[(size_t)fmin(
            log(fmax(bin->total / bin->count, shortest) / shortest) / step, bar_count - 1.0)];
        bar->count += bin->count;
        bar->total += bin->total;
        tallest = bar->count > tallest ? bar->count : tallest;
    }
    page_wrap(page, BOLD, 2, "%s: %" PRIu64 " took %s; mean %s, median %s, p99 %s, max %s", title,
              times->count, format_duration(times->total).text,
              format_duration(times->total / times->count).text,
              format_duration(histogram_quantile(times, 0.5)).text,
              format_duration(histogram_quantile(times, 0.99)).text,
              format_duration(times->max).text);
    page_line(page, BOLD, "%8s %9s %8s", "from", "calls", "of time");
    for (size_t i = 0; i < bar_count; i++) {
        char bar[BAR_WIDTH + 1] = "";
        memset(bar, '#', (size_t)ceil((double)bars[i].count * BAR_WIDTH / tallest));
        page_line(page, PLAIN, "%8s %9" PRIu64 " %7.0f%%  %s",
                  format_duration(shortest * exp(i * step)).text, bars[i].count,
                  times->total ? 100 * bars[i].total / times->total : 0, bar);
    }
}

void view_call_times(const struct page *page, const struct selection *selection)
{
    struct histogram times = selection_call_times(selection);
    view_times(page,
               selection->n == selection->whole_n ? "CALLS" : "CALLS THAT THESE SAMPLES ARE IN",
               &times);
    histogram_deinit(&times);
}

void view_usage(const struct page *page, const struct profile *profile)
{
    struct run sum = {0};
    for (const struct run *run = profile->runs; run < profile->runs + profile->run_count; run++) {
        sum.wall_seconds += fmax(run->wall_seconds, 0);
        sum.user_seconds += fmax(run->user_seconds, 0);
        sum.system_seconds += fmax(run->system_seconds, 0);
        sum.max_rss_kb = run->max_rss_kb > sum.max_rss_kb ? run->max_rss_kb : sum.max_rss_kb;
        sum.minor_faults += run->minor_faults;
        sum.major_faults += run->major_faults;
        sum.context_switches += run->context_switches;
    }
    double runs = profile->run_count;
    if (!profile->run_count || profile->runs->user_seconds < 0) {
        page_line(page, PLAIN, "This profile does not say what the program used.");
        return;
    }
    if (profile->run_count == 1)
        page_line(page, BOLD, "USAGE of the whole run");
    else
        page_line(page, BOLD, "USAGE of a whole run: the mean of %zu", profile->run_count);
    page_line(page, PLAIN, "  wall time         %s, pauses included",
              format_duration(sum.wall_seconds / runs).text);
    page_line(page, PLAIN, "  CPU time          %s user, %s system",
              format_duration(sum.user_seconds / runs).text,
              format_duration(sum.system_seconds / runs).text);
    page_line(page, PLAIN, "  peak memory       %.1f MiB", sum.max_rss_kb / 1024.0);
    page_line(page, PLAIN, "  page faults       %.0f minor, %.0f major", sum.minor_faults / runs,
              sum.major_faults / runs);
    page_line(page, PLAIN, "  context switches  %.0f, which the pauses inflate",
              sum.context_switches / runs);
}
