/* Keeps the driver punctual. One that shares the program's CPU runs mostly when the program
 * blocks, and so would see mostly waits. None of this needs privilege. */
#pragma once

#include <sched.h>
#include <stdbool.h>
#include <sys/types.h>

struct cpu_plan {
    cpu_set_t allowed;
    int avoided; /* or -1 */
};

void cpu_plan_init(struct cpu_plan *plan);
/* Returns whether the plan changed. With one CPU there is no choice. */
bool cpu_plan_avoid(struct cpu_plan *plan, int cpu);
/* A `tid` of 0 is the calling thread, here and below. */
void cpu_plan_apply(const struct cpu_plan *plan, pid_t tid);

/* A short time slice lets a thread that wakes take the CPU at once (Linux 6.12 and later).
 * Returns whether the thread now has one. */
bool cpu_use_short_slice(pid_t tid, bool use);
/* The thread gets its share, but never takes the CPU from another on waking. */
void cpu_run_in_background(pid_t tid);
