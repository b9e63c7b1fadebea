/* While recording, the signals that would end us are read instead, and reach the program once. */
#pragma once

#include <signal.h>
#include <stdbool.h>
#include <sys/types.h>

struct signal_relay {
    int descriptor;  /* readable when a signal has come */
    sigset_t heeded; /* those that end or stop us, besides being passed on */
    sigset_t inherited_mask;
    struct sigaction inherited_sigchld;
    /* A process in our group, which tells a signal to the whole group from one to us alone. */
    pid_t witness;
    int witness_socket;
};

void signal_relay_init(struct signal_relay *relay);
void signal_relay_deinit(struct signal_relay *relay);

/* In a new child: makes the signals as we inherited them. Safe after fork. */
void signal_relay_restore(const struct signal_relay *relay);

/* Sends on the signals that have come, unless `program` (0 for none) got them too. Returns the
 * one that asks us to end, or else to stop, or 0. */
int signal_relay_pass_on(struct signal_relay *relay, pid_t program);
