/* Takes each stop from the kernel, and decides what becomes of the thread. */
#pragma once

#include "tracer/tracees.h"

struct stops;

struct stops *stops_create(struct tracees *tracees);

/* Serves the stops that have come, which we are `lateness` late for. Returns whether it has left
 * some for the next turn. */
bool stops_serve(struct stops *stops, double lateness);
/* Serves those that came while the driver was reading their thread, if it is done. */
void stops_serve_deferred(struct stops *stops);
/* Does what has fallen due, and returns the time at which something next does. */
double stops_keep_time(struct stops *stops, double now);
/* Whether a stop is waiting for its thread's parent to tell of it. */
bool stops_are_waiting(const struct stops *stops);
