/* Under attach, widens the interval whenever pauses take too much of one thread's time. */
#pragma once

#include "record/schedule.h"

/* Of one thread. Zeroed, nothing has been spent. */
struct pause_budget {
    double began, spent, interval;
};

/* `leeway` is how many times the usual share the pauses may take. */
void budget_spend(struct pause_budget *budget, struct schedule *schedule, double stopped,
                  double resumed, double leeway);
