/* The time of one call, less what our own stops have added to it (docs/method.md). */
#pragma once

#include "linux/proc.h"

struct call_clock {
    double began; /* or when it was first seen */
    double gap;   /* before that, within which it began: 0 if that was seen; or infinite */
    double delays;
    struct queueing queueing;
    double suspended; /* since when job control has stopped it, or 0 */
};

void call_clock_add_delays(struct call_clock *clock, double seconds, struct queueing queueing);
void call_clock_set_suspended(struct call_clock *clock, bool is_suspended, double now);

struct call_time {
    double seconds;
    bool is_at_least; /* because too little is known of its start */
};
struct call_time call_clock_read(const struct call_clock *clock, double now);
