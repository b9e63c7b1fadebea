#include "record/budget.h"

#include <math.h>

/* Pauses may take this much of a thread's second; a cut aims well below it. */
static const double most_share = 0.045, aim = 0.04;

void budget_spend(struct pause_budget *budget, struct schedule *schedule, double stopped,
                  double resumed, double leeway)
{
    /* What it spent before another thread widened the interval must not widen that again. */
    if (budget->interval != schedule_interval(schedule))
        *budget = (struct pause_budget){stopped, 0, schedule_interval(schedule)};
    double elapsed = resumed - budget->began;
    /* The interval never narrows again, so a pause that had to read symbols must not set it. */
    const struct recent_times *pauses = &schedule->pauses;
    double usual = pauses->added < 3 ? FIRST_INTERVAL : recent_times_quantile(pauses, 0.5);
    budget->spent += fmin(resumed - stopped, 4 * usual) / leeway;
    if (elapsed < 1 && budget->spent < most_share)
        return;
    for (double share = budget->spent / elapsed; share > aim && schedule_slow_down(schedule);)
        share /= 2;
    *budget = (struct pause_budget){resumed, 0, schedule_interval(schedule)};
}
