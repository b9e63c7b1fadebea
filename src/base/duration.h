/* Times are seconds, as doubles. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

double monotonic_now(void);

/* Reads "500us", "20ms", "1.5s", "2m", "1h" or bare seconds. */
bool duration_parse(const char *text, double *seconds);

/* Returned by value, so that format_duration(t).text can be an argument of printf. */
struct short_text {
    char text[32];
};
struct short_text format_duration(double seconds);

/* The last few times, for a typical one that slow outliers do not move. Zeroed, it is empty. */
struct recent_times {
    double seconds[15];
    size_t added;
};
void recent_times_add(struct recent_times *times, double seconds);
double recent_times_quantile(const struct recent_times *times, double fraction);
/* Adds the length of a stop, and returns what to expect of the next ones for it: less, if it is a
 * lone long one, as when symbols had to be read. */
double recent_times_add_stop(struct recent_times *times, double seconds);
