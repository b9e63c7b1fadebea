/* For how long a process's cgroups have kept it from the CPUs, by their quotas. */
#pragma once

#include <stddef.h>
#include <sys/types.h>

/* Zeroed, it watches none. */
struct throttle {
    struct throttled_group {
        char *path; /* of its cpu.stat */
        double seconds;
    } * groups;
    size_t count;
};

/* `memberships` is the text of /proc/PID/cgroup, and `root` is where cgroups are mounted. */
void throttle_init(struct throttle *throttle, const char *memberships, const char *root);
/* Since then, in the group that was throttled most. */
double throttle_seconds(const struct throttle *throttle);
void throttle_deinit(struct throttle *throttle);
