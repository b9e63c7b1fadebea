#include "record/stop_costs.h"

#include <math.h>
#include <stdlib.h>

enum { STOPS_TO_JUDGE = 64 };
static const double stop_seconds_to_judge = 0.08;
/* The first stop in a function reads its symbols, which says nothing about the later ones. */
static const double longest_usual_stop = 5e-3;
/* A wait with a timeout absorbs the delay, which then shrinks that wait's share. */
static const double tolerable_share = 0.2, tolerable_with_timed_waits = 0.1;

void stop_costs_remove_thread(struct stop_costs *costs, struct thread_ref thread)
{
    free(registry_remove(&costs->last_stops, thread.number));
}

bool stop_costs_add(struct stop_costs *costs, const struct call_event *event)
{
    double *last_stop = registry_find(&costs->last_stops, event->thread->ref.number);
    /* Many threads that start at once all wait their turn, which says nothing of their calls. */
    if (!last_stop) {
        *(double *)registry_add(&costs->last_stops, event->thread->ref.number,
                                xcalloc(1, sizeof *last_stop)) = event->resumed;
        return false;
    }
    costs->stopped += fmin(event->resumed - event->stopped, longest_usual_stop);
    costs->elapsed += event->resumed - *last_stop;
    *last_stop = event->resumed;
    if (++costs->stops < STOPS_TO_JUDGE || costs->stopped < stop_seconds_to_judge)
        return false;
    bool is_too_high = costs->stopped > costs->elapsed * (costs->function_has_timed_waits
                                                              ? tolerable_with_timed_waits
                                                              : tolerable_share);
    stop_costs_reset(costs);
    return is_too_high;
}

void stop_costs_reset(struct stop_costs *costs)
{
    costs->stopped = costs->elapsed = costs->stops = 0;
}

void stop_costs_deinit(struct stop_costs *costs)
{
    REGISTRY_EACH (double, last_stop, &costs->last_stops)
        free(last_stop);
    registry_deinit(&costs->last_stops);
}
