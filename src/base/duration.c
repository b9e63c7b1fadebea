#include "base/duration.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/alloc.h"

double monotonic_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec + now.tv_nsec / 1e9;
}

bool duration_parse(const char *text, double *seconds)
{
    static const struct {
        const char *name;
        double nanoseconds; /* whole numbers, so that 100us is exactly 0.0001 */
    } units[] = {{"", 1e9},  {"ns", 1},   {"us", 1e3},   {"µs", 1e3},  {"ms", 1e6},
                 {"s", 1e9}, {"m", 60e9}, {"min", 60e9}, {"h", 3600e9}};
    char *unit;
    double number = strtod(text, &unit);
    if (unit == text || strspn(text, "0123456789.eE+-") != (size_t)(unit - text) || number < 0)
        return false;
    unit += strspn(unit, " ");
    for (size_t i = 0; i < COUNT_OF(units); i++) {
        if (strcmp(unit, units[i].name) == 0) {
            *seconds = number * units[i].nanoseconds / 1e9;
            return isfinite(*seconds);
        }
    }
    return false;
}

struct short_text format_duration(double seconds)
{
    struct short_text result;
    const char *unit = seconds < 0.9995e-3 ? "us" : seconds < 0.9995 ? "ms" : "s";
    double number = seconds * (*unit == 'u' ? 1e6 : *unit == 'm' ? 1e3 : 1);
    int decimals = number < 9.95 && *unit != 'u';
    snprintf(result.text, sizeof result.text, "%.*f %s", decimals, number, seconds ? unit : "s");
    return result;
}

void recent_times_add(struct recent_times *times, double seconds)
{
    times->seconds[times->added++ % COUNT_OF(times->seconds)] = seconds;
}

static int shortest_first(const void *a, const void *b)
{
    return COMPARE(*(const double *)a, *(const double *)b);
}

double recent_times_quantile(const struct recent_times *times, double fraction)
{
    struct recent_times sorted = *times;
    size_t count =
        times->added < COUNT_OF(sorted.seconds) ? times->added : COUNT_OF(sorted.seconds);
    array_sort(sorted.seconds, count, sizeof *sorted.seconds, shortest_first);
    return count ? sorted.seconds[(size_t)((count - 1) * fraction)] : 0;
}

double recent_times_add_stop(struct recent_times *times, double seconds)
{
    static const double longest_usual = 5e-3;
    recent_times_add(times, seconds);
    if (seconds <= longest_usual || times->added < 3)
        return fmin(seconds, longest_usual);
    return fmin(seconds, fmax(longest_usual, 4 * recent_times_quantile(times, 0.7)));
}
