#include "record/call_clock.h"

#include <math.h>

void call_clock_add_delays(struct call_clock *clock, double seconds, struct queueing queueing)
{
    clock->delays += seconds + queueing.waking;
    clock->queueing.after_stops += queueing.after_stops;
    clock->queueing.excess += queueing.excess;
}

void call_clock_set_suspended(struct call_clock *clock, bool is_suspended, double now)
{
    if (clock->suspended)
        clock->delays += fmax(0, now - clock->suspended);
    clock->suspended = is_suspended ? now : 0;
}

/* A fair scheduler makes up for a turn that our stop has cost, if the call lasts. So the waits for
 * a CPU after our stops are ours only as far as the call has waited more than its thread usually
 * does.
 */
struct call_time call_clock_read(const struct call_clock *clock, double now)
{
    double queued = fmax(0, fmin(clock->queueing.after_stops, clock->queueing.excess));
    double seen = fmax(0, (clock->suspended ? clock->suspended : now) - clock->began -
                              clock->delays - queued);
    return clock->gap <= seen ? (struct call_time){seen + clock->gap / 2}
                              : (struct call_time){seen, true};
}
