#include <math.h>

#include "views/table.h"
#include "views/views.h"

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
