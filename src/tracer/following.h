/* Follows the system calls of a sampled thread, so that it is interrupted only between them. Each
 * call then costs two stops, so a thread that makes many is left to the repairs for a while. */
#pragma once

#include "tracer/allowance.h"
#include "tracer/stop.h"

/* Zeroed, the thread is not followed. */
struct following {
    /* Repairs and slots follow single calls, so this is kept also while `is_on` is false. */
    enum { BETWEEN_CALLS, AT_ENTRY, IN_CALL, IN_SKIPPED_CALL } place;
    bool is_wanted, is_on, has_been_on;
    bool is_delicate; /* it makes calls that no repair covers, and so is worth more stops */
    struct allowance allowance;
    double born; /* or 0, if it was there before us */
    double since, rests_until, rest;
    double entered;   /* the present call */
    uint64_t exit_pc; /* where the thread last stood at the end of a call */
    double resumed;
    bool is_shielded; /* from the signals that it ignores; its own mask is then this: */
    uint64_t mask;
};

/* Just before the thread goes on. Returns whether its calls are to be followed. */
bool following_decide(struct following *following, double now);
/* The thread has stood still since `stopped`, which does not make it any less busy. */
void following_note_hold(struct following *following, double stopped, double now);
/* The thread goes unfollowed for a moment, because its stops would have to wait their turn. */
void following_give_way(struct following *following, double now);

/* `affordable` is how many calls a second the budget would pay for. */
void following_enter(struct following *following, pid_t tid, const struct context *context,
                     double affordable, double now);
/* At an entry that an interrupt has met: the thread will go back and make the call again. Fails
 * under seccomp, which would judge the call that stands for none. */
bool following_skip(struct following *following, pid_t tid, struct context *context);
void following_exit(struct following *following, pid_t tid, const struct context *context);
