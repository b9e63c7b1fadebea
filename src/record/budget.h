/* The budget for the stops that we choose to make (docs/method.md). Pauses get what the other stops
 * leave of it: they come further apart while a thread is in debt, and closer again afterwards. */
#pragma once

#include "base/duration.h"
#include "engine/engine.h"
#include "record/options.h"

struct stop_limits {
    double share; /* of a thread's time, for all that is charged */
    bool charges_calls;
    double call_share, overdraft; /* beyond which there are too many calls to stop at each */
    double warm_up;               /* for GDB's first answers, besides */
    bool rations_calls;           /* then; and does not only warn */
};

/* `can` is NULL for the native engine that is yet to be made. */
struct stop_limits stop_limits_for(const struct record_options *options,
                                   const struct engine_abilities *can);

/* Of all threads. A share of 0 limits nothing. */
struct budget {
    double share;
    struct recent_times stops;
    double usual_cost; /* of a sample */
    double debt;       /* of threads that have ended, for the next new one to pay */
};

struct budget_account {
    double balance, updated;
    double cost, cost_so_far; /* of a sample: the usual, and that of the present one */
};

struct budget_account budget_open(struct budget *budget, double now);
void budget_close(struct budget *budget, struct budget_account *account, double now);

enum charge {
    FOR_PAUSE,
    FOR_SAMPLE, /* something else that would not have been without the last pause */
    FOR_OTHER,
};
void budget_charge(struct budget *budget, struct budget_account *account, enum charge charge,
                   double seconds, double now);
/* With a `scale`, the thread is followed for only that part of its time. */
double budget_least_interval(const struct budget *budget, struct budget_account *account,
                             double scale, double now);
/* False once its debt is so deep that wider intervals have not helped. */
bool budget_has_room(const struct budget *budget, struct budget_account *account, double now);
