/* The tracer: a small process of its own, and the only one that traces the program. It passes on
 * every signal, holds no thread past a deadline, and leaves the program in order when its socket
 * closes, whether the driver asked for that or died. protocol.h has what goes over the socket. */
#pragma once

#include "tracer/ledger.h"
#include "tracer/protocol.h"

struct tracer_options {
    bool follows_children, has_debug_registers;
    size_t most_processes;
    double following_share; /* of a thread's time, that the stops at its system calls may take */
};

/* Forks it, and returns its id, or -1 with errno set. `socket` becomes the driver's end. */
pid_t tracer_start(struct tracer_options options, struct ledger *ledger, int *socket);
