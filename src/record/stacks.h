/* The stacks that a recording holds, oldest first, and the ticks that they own. */
#pragma once

#include "capture/capture.h"
#include "linux/awaited.h"
#include "linux/syscalls.h"
#include "profile/profile.h"
#include "record/moments.h"
#include "record/schedule.h"

struct stack {
    struct tick_owner owner;
    unsigned users; /* a thread that may give it ticks; the long waits; the slowest calls; leads */
    double taken;
    struct thread_ref thread;
    struct sample sample; /* without its frames */
    char thread_name[64], process_name[64], *label;
    struct system_call syscall;
    bool was_running, was_in_disk_wait, will_wait_on, has_timeout;
    struct cpu_use {
        double seconds, kernel_seconds, faults;
    } cpu_use; /* its thread's in all; then that since its last pause, if it has stayed in scope */
    struct {
        enum verdict verdict;
        size_t function;
        bool is_inlined;
    } match; /* under the filter */
    struct capture capture;
    uint64_t return_address; /* of the call in scope, or 0 */
    uint64_t call;           /* the log's own number for that, or 0 */
    double scale;            /* how many calls it stands for */
    bool has_label_from_within;
    bool is_needed, decoded;
    /* If it is in a wait: */
    double first_seen, last_seen, seen_to_end;
    double seconds_elsewhere; /* from its thread's start until that was last seen outside it */
    double timeout, earliest_start; /* the first is infinite if it has none */
    bool idle;
    struct awaited awaited;
    bool is_watched, has_ended;
    pid_t waker;
    struct moments moments;
};

struct stacks {
    struct schedule schedule;
    struct stack **items;
    size_t count, rejected;
    unsigned swept_thinnings;
};

/* The new stack has one user. */
struct stack *stacks_add(struct stacks *stacks, double now);
void stacks_judge(struct stacks *stacks, struct stack *stack, enum verdict verdict);
/* Frees the stacks that have neither weight nor users, once there are enough to be worth it. */
void stacks_tidy(struct stacks *stacks);
void stacks_sweep(struct stacks *stacks);
void stacks_deinit(struct stacks *stacks);
