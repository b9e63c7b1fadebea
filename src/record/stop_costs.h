/* Judges whether the stops at a function's calls cost its threads too much. */
#pragma once

#include "base/registry.h"
#include "scope/calls.h"

/* Zeroed, there has been no stop. */
struct stop_costs {
    double stopped, elapsed;
    unsigned stops;
    struct registry last_stops; /* of each thread */
    bool function_has_timed_waits;
};

void stop_costs_remove_thread(struct stop_costs *costs, struct thread_ref thread);
/* Returns true each time that enough stops have shown the cost to be too high. */
bool stop_costs_add(struct stop_costs *costs, const struct call_event *event);
/* Begins the judging anew. */
void stop_costs_reset(struct stop_costs *costs);
void stop_costs_deinit(struct stop_costs *costs);
