/* Waits for a time, a descriptor or a signal, and remembers what the signals have asked of us. */
#pragma once

#include "record/signal_relay.h"

struct waiter;

/* From now until it is destroyed, no signal that can be caught ends or stops us. */
struct waiter *waiter_create(void);
void waiter_destroy(struct waiter *waiter);

const struct signal_relay *waiter_relay(const struct waiter *waiter);
/* The process to which signals are passed on; 0 for none. */
void waiter_set_program(struct waiter *waiter, pid_t program);

/* The descriptor may be -1. It can return early. */
void waiter_wait(struct waiter *waiter, double until, int descriptor);
/* Without waiting. Returns the signal that has now asked us to end, or 0. */
int waiter_take_signals(struct waiter *waiter);

/* The last signal that has asked us to end, or 0. */
int waiter_ending_signal(const struct waiter *waiter);
/* Whether a signal has lately asked us to stop, which we do once the program has. */
bool waiter_is_to_suspend(struct waiter *waiter);
/* Stops us until we are continued. */
void waiter_suspend(struct waiter *waiter);
