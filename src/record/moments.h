/* Where other threads were at the ticks of one wait. Which of them the wait was for can be known
 * only when it ends, so a moment keeps a lead to each that it may have been. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

#include "base/random.h"

struct stack;

struct lead {
    enum {
        LEAD_CERTAIN,
        LEAD_LIKELY,   /* unless another thread is seen to end the wait */
        LEAD_POSSIBLE, /* if this one is */
    } rank;
    const struct stack *waiter; /* of the first two */
    const char *relation;
    struct stack *stack; /* of which it is a user; or NULL */
    pid_t pid, tid;      /* the second is 0 if only the process is known */
    char name[16];
    uint64_t turns; /* if set, a likely one counts only once it is known to have run since */
    bool is_followed, is_deadlock;
};

struct moment {
    double time, seconds;
    unsigned weight; /* once samples have been given out */
    struct lead *leads;
    size_t count;
};

/* Zeroed, there are none. */
struct moments {
    struct moment *items;
    size_t count;
    double granted; /* the time that they have been given in all */
};

/* The last one stands for the ticks up to those that are `granted` by now. */
void moments_extend(struct moments *moments, double granted);
/* Leaves enough for a stack with that many ticks. None gains or loses time on average. */
void moments_thin(struct moments *moments, unsigned ticks, struct random *random);
/* Gives out so many samples, in proportion to their times. Leaves only the moments that get some,
 * each with its chain, and joins neighbours whose chains are the same. Returns the most that any
 * one got. */
unsigned moments_give_samples(struct moments *moments, const struct stack *waiter, unsigned samples,
                              struct random *random);
void moments_deinit(struct moments *moments);

struct lead *moment_add(struct moment *moment, struct lead lead);
void lead_drop_stack(struct lead *lead);
/* Leaves only the leads from the waiter to its blocker, and on, in that order. */
void moment_keep_chain(struct moment *moment, const struct stack *waiter);
