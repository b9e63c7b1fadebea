/* Measures how long a thread has been ready to run without a CPU. A stop costs a thread its CPU,
 * and on a busy machine the wait for the next can be longer than the call that it is in. */
#pragma once

#include "linux/proc.h"

/* Zeroed, nothing has been read. */
struct cpu_wait {
    int file; /* 0 until it is opened, and then -1 if the kernel does not count */
    struct scheduling last;
    double read_at;
    unsigned resumes; /* of the thread, by us, since then */
    bool follows_pause;
    double wanted, ready; /* a CPU, lately; and the part of that without one */
    double credit;        /* by which it has lately waited less than usual */
};

/* Since it was last taken. Waits that are too brief to matter, or to be worth a look, give none.
 * `until_hit` is the time from its last resume to the site that it stands on, or else 0. */
struct queueing cpu_wait_take(struct cpu_wait *wait, pid_t tid, double now, double until_hit);
void cpu_wait_deinit(struct cpu_wait *wait);
