/* Starts the program as our own child, so that it inherits everything just as it would without us.
 */
#pragma once

#include "base/error.h"
#include "record/signal_relay.h"

enum { STATUS_CANNOT_RUN = 126, STATUS_NOT_FOUND = 127 };

struct launch {
    pid_t pid;
    const char *program;
    int socket;
};

/* Forks a child that waits before its exec, so that an engine can take it up first. */
bool launch_hold(struct launch *launch, char *const command[], const struct signal_relay *signals,
                 struct error *error);
void launch_release(struct launch *launch);
/* Ends and reaps a child that was not released. */
void launch_abandon(struct launch *launch);

/* Once the child has ended: 0 if its exec worked, or else the exit status, with the reason. */
int launch_finish(struct launch *launch, struct error *error);
