#include "record/budget.h"

#include <math.h>

/* What is measured of a stop is not quite all that it costs, so we aim below the share. */
static const double aim = 0.6;
/* A debt of the first many seconds' share halves the rate of the pauses, and a credit of the second
 * doubles it. */
static const double halving_seconds = 0.75, doubling_seconds = 0.25;
static const double most_halvings = 3, most_doublings = 2;
static const double longest_debt = 3, least_pauses_per_interval = 3, weight_of_latest = 0.3,
                    most_growth = 3;

struct stop_limits stop_limits_for(const struct record_options *options,
                                   const struct engine_abilities *can)
{
    static const double lenient_share = 0.2, lenient_overdraft = 0.08, lenient_warm_up = 1;
    bool needs_every_call = options->scope == CHOOSE_BREAKPOINT || options->calls;
    bool is_slow = can && !can->repairs_all;
    double share = is_slow ? lenient_share : is_attaching(options) ? 0.05 : 0.1;
    if (needs_every_call || options->interval || is_slow)
        return (struct stop_limits){is_attaching(options) ? share : 1,
                                    false,
                                    lenient_share,
                                    lenient_overdraft,
                                    lenient_warm_up,
                                    !needs_every_call};
    /* Slow calls are found about as well without a stop at each, so little is lost by giving up. */
    return (struct stop_limits){share,
                                true,
                                0.8 * share,
                                options->slower_than ? 0.02 : share / 2,
                                is_attaching(options) ? 0.1 : 0.3,
                                true};
}

struct budget_account budget_open(struct budget *budget, double now)
{
    struct budget_account account = {-budget->debt, now, budget->usual_cost};
    budget->debt = 0;
    return account;
}

static void add_income(const struct budget *budget, struct budget_account *account, double now)
{
    double balance = account->balance + fmax(0, now - account->updated) * aim * budget->share;
    account->balance = fmax(-longest_debt * budget->share,
                            fmin(balance, most_doublings * doubling_seconds * budget->share));
    account->updated = fmax(now, account->updated);
}

void budget_close(struct budget *budget, struct budget_account *account, double now)
{
    add_income(budget, account, now);
    budget->debt = fmax(0, budget->debt - account->balance);
}

void budget_charge(struct budget *budget, struct budget_account *account, enum charge charge,
                   double seconds, double now)
{
    if (charge == FOR_PAUSE && seconds)
        seconds = recent_times_add_stop(&budget->stops, seconds);
    add_income(budget, account, now);
    account->balance -= seconds;
    account->cost_so_far += charge == FOR_OTHER ? 0 : seconds;
    if (charge != FOR_PAUSE)
        return;
    if (seconds)
        budget->usual_cost = recent_times_quantile(&budget->stops, 0.25);
    /* A lone costly sample is paid for as a debt, and says little of the next. */
    double cost = fmin(account->cost_so_far, most_growth * fmax(account->cost, budget->usual_cost));
    account->cost += weight_of_latest * (cost - account->cost);
    account->cost_so_far = 0;
}

double budget_least_interval(const struct budget *budget, struct budget_account *account,
                             double scale, double now)
{
    if (!budget->share)
        return 0;
    add_income(budget, account, now);
    double seconds = account->balance < 0 ? halving_seconds : doubling_seconds;
    double doublings = fmax(-most_halvings, account->balance / (seconds * budget->share));
    doublings = fmin(doublings + log2(scale), most_doublings);
    return account->cost /
           fmin(aim * budget->share * exp2(doublings), 1 / least_pauses_per_interval);
}

bool budget_has_room(const struct budget *budget, struct budget_account *account, double now)
{
    add_income(budget, account, now);
    return !budget->share || account->balance > -most_halvings * halving_seconds * budget->share;
}
