/* Lets midstride end when it is told to, while it writes to a pipe or a terminal that nobody reads.
 * A little after the signal, each call that blocks begins to fail with EINTR. */
#pragma once

#include <signal.h>

struct impatience {
    sigset_t mask;
    struct sigaction actions[5];
};

/* `heeded` are blocked signals, of which some ask for an end. `earlier` is one that has come, or 0.
 */
void impatience_begin(struct impatience *impatience, const sigset_t *heeded, int earlier);
void impatience_end(const struct impatience *impatience);
