#include "linux/cpu.h"

#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

enum { SHORTEST_SLICE_NS = 100000 };

/* The kernel's struct sched_attr, which older C libraries lack. */
struct scheduling {
    uint32_t size, policy;
    uint64_t flags;
    int32_t nice;
    uint32_t priority;
    uint64_t slice, deadline, period;
};

void cpu_plan_init(struct cpu_plan *plan)
{
    CPU_ZERO(&plan->allowed);
    sched_getaffinity(0, sizeof plan->allowed, &plan->allowed);
    plan->avoided = -1;
}

bool cpu_plan_avoid(struct cpu_plan *plan, int cpu)
{
    if (cpu == plan->avoided || CPU_COUNT(&plan->allowed) < 2)
        return false;
    plan->avoided = cpu;
    return true;
}

void cpu_plan_apply(const struct cpu_plan *plan, pid_t tid)
{
    cpu_set_t set = plan->allowed;
    if (plan->avoided >= 0)
        CPU_CLR(plan->avoided, &set);
    sched_setaffinity(tid, sizeof set, &set);
}

bool cpu_use_short_slice(pid_t tid, bool use)
{
    struct scheduling scheduling = {.size = sizeof scheduling};
    if (syscall(SYS_sched_getattr, tid, &scheduling, sizeof scheduling, 0) != 0 ||
        scheduling.policy != SCHED_OTHER)
        return false;
    scheduling.slice = use ? SHORTEST_SLICE_NS : 0;
    return syscall(SYS_sched_setattr, tid, &scheduling, 0) == 0 &&
           syscall(SYS_sched_getattr, tid, &scheduling, sizeof scheduling, 0) == 0 &&
           scheduling.slice == SHORTEST_SLICE_NS;
}

void cpu_run_in_background(pid_t tid)
{
    cpu_use_short_slice(tid, false);
    sched_setscheduler(tid, SCHED_BATCH, &(struct sched_param){0});
}
