/* The engine for local programs: the driver's end of the socket to the tracer. */
#pragma once

#include "engine/engine.h"

struct native_options {
    bool follows_children;
    size_t most_processes;
    double following_share; /* of a thread's time, that the stops at its system calls may take */
};

/* Forks the tracer, so it is best called while we are still small. */
struct engine *native_engine_create(struct native_options options, struct error *error);
