#include "record/waiter.h"

#include <math.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/child.h"

/* A program that has not stopped by now, after Ctrl-Z, does not mean to. */
static const double suspension_patience = 1;

struct waiter {
    struct signal_relay relay;
    int timer, ending_signal;
    pid_t program;
    double alarm;            /* to which the timer is set */
    double asked_to_suspend; /* or 0 */
};

struct waiter *waiter_create(void)
{
    struct waiter *waiter = xcalloc(1, sizeof *waiter);
    signal_relay_init(&waiter->relay);
    waiter->timer = timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC);
    return waiter;
}

void waiter_destroy(struct waiter *waiter)
{
    close(waiter->timer);
    signal_relay_deinit(&waiter->relay);
    free(waiter);
}

const struct signal_relay *waiter_relay(const struct waiter *waiter)
{
    return &waiter->relay;
}

void waiter_set_program(struct waiter *waiter, pid_t program)
{
    waiter->program = program;
}

int waiter_take_signals(struct waiter *waiter)
{
    int signal = signal_relay_pass_on(&waiter->relay, waiter->program);
    if (is_stop_signal(signal)) {
        waiter->asked_to_suspend = monotonic_now();
        return 0;
    }
    waiter->ending_signal = signal ? signal : waiter->ending_signal;
    return signal;
}

void waiter_wait(struct waiter *waiter, double until, int descriptor)
{
    /* Unlike a timeout, a timer has no slack by which it could fall in with the program's own. */
    double seconds = floor(until);
    struct itimerspec alarm = {.it_value = {(time_t)seconds, (long)((until - seconds) * 1e9)}};
    /* Setting it is dear, and waking early does no harm. */
    if (until < waiter->alarm || waiter->alarm <= monotonic_now()) {
        timerfd_settime(waiter->timer, TFD_TIMER_ABSTIME, &alarm, NULL);
        waiter->alarm = until;
    }
    struct pollfd ready[] = {
        {waiter->relay.descriptor, POLLIN, 0}, {waiter->timer, POLLIN, 0}, {descriptor, POLLIN, 0}};
    poll(ready, COUNT_OF(ready), -1);
    if (ready[0].revents)
        waiter_take_signals(waiter);
}

int waiter_ending_signal(const struct waiter *waiter)
{
    return waiter->ending_signal;
}

bool waiter_is_to_suspend(struct waiter *waiter)
{
    if (waiter->asked_to_suspend &&
        monotonic_now() > waiter->asked_to_suspend + suspension_patience)
        waiter->asked_to_suspend = 0;
    return waiter->asked_to_suspend != 0;
}

void waiter_suspend(struct waiter *waiter)
{
    raise(SIGSTOP);
    waiter->asked_to_suspend = 0;
}
