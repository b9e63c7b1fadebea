#include "scope/ration.h"

#include <math.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/random.h"
#include "base/registry.h"

/* A window and its gap take about a cycle. They aim below the share, which leaves room for error.
 */
static const double cycle = 0.05, aim = 0.6, shortest_window = 10e-6;
static const double memory_in_windows = 6, most_overrun = 4;

struct account {
    double balance, updated;
    double in_debt_since;
    double held; /* in this window */
    uint64_t window;
};

struct ration {
    struct ration_options options;
    struct random random;
    enum { WITHOUT_GAPS, OPEN, SHUT } state;
    uint64_t window;
    double length, scale;
    double opened, opens, grows_from;
    double most_held;              /* of any thread, in this window */
    double mean_cost, mean_length; /* of the last few windows */
    double cost_at_overdraft;      /* for each second of the thread's own */
    struct account newcomers;
    struct registry accounts;
};

struct ration *ration_create(struct ration_options options, const struct ration *last, double now)
{
    struct ration *ration = xcalloc(1, sizeof *ration);
    *ration = last ? *last : (struct ration){.scale = 1};
    ration->options = options;
    ration->random = (struct random){options.seed};
    ration->accounts = (struct registry){0};
    if (ration->state == WITHOUT_GAPS)
        return ration;
    /* It is born at a random moment of a cycle. */
    double phase = random_uniform(&ration->random) * ration->length * ration->scale;
    ration->state = phase < ration->length ? OPEN : SHUT;
    ration->opened = now - phase;
    ration->opens = ration->opened + ration->length * ration->scale;
    ration->most_held = 0;
    ration->window++;
    return ration;
}

void ration_destroy(struct ration *ration)
{
    if (!ration)
        return;
    REGISTRY_EACH (struct account, account, &ration->accounts)
        free(account);
    registry_deinit(&ration->accounts);
    free(ration);
}

static struct account *account_of(struct ration *ration, uint64_t thread, double now)
{
    struct account *account = registry_find(&ration->accounts, thread);
    if (!account) {
        account = registry_add(&ration->accounts, thread, xcalloc(1, sizeof *account));
        *account = (struct account){ration->newcomers.balance, now, now};
        ration->newcomers.balance = 0;
    }
    if (account->window != ration->window)
        account->held = 0;
    account->window = ration->window;
    account->balance =
        fmin(account->balance + fmax(0, now - account->updated) * ration->options.share,
             ration->options.overdraft);
    account->updated = fmax(now, account->updated);
    return account;
}

bool ration_charge(struct ration *ration, uint64_t thread, double seconds, double now)
{
    const struct ration_options *options = &ration->options;
    struct account *account = account_of(ration, thread, now);
    account->in_debt_since = account->balance >= 0 ? now - seconds : account->in_debt_since;
    account->balance -= seconds;
    account->held += seconds;
    ration->most_held = fmax(ration->most_held, account->held);
    if (account->balance >= -options->overdraft)
        return false;
    double elapsed = now - account->in_debt_since;
    double cost = options->share * elapsed - account->balance;
    ration->cost_at_overdraft = cost / fmax(elapsed - cost, cost / 100);
    account->balance = 0;
    return true;
}

void ration_end_thread(struct ration *ration, uint64_t thread, double now)
{
    if (!registry_find(&ration->accounts, thread))
        return;
    double balance = account_of(ration, thread, now)->balance;
    ration->newcomers.balance =
        fmax(-ration->options.overdraft, fmin(0, ration->newcomers.balance + balance));
    free(registry_remove(&ration->accounts, thread));
}

void ration_forgive_debts(struct ration *ration)
{
    REGISTRY_EACH (struct account, account, &ration->accounts)
        account->balance = 0;
    ration->newcomers.balance = 0;
}

static double cost_of_a_cycle(const struct ration *ration)
{
    return aim * ration->options.share * cycle;
}

static void shut(struct ration *ration, double length, double now)
{
    ration->length = fmax(length, shortest_window);
    double gap = cycle * fmax(1, ration->mean_cost * ration->length / ration->mean_length /
                                     cost_of_a_cycle(ration)) -
                 ration->length;
    ration->state = gap > 0 ? SHUT : WITHOUT_GAPS;
    ration->scale = gap > 0 ? 1 + gap / ration->length : 1;
    ration->opens = now + gap * (0.5 + random_uniform(&ration->random));
}

/* Until the overdraft has been repaid, the windows do not grow. */
void ration_tighten(struct ration *ration, double now)
{
    const struct ration_options *options = &ration->options;
    double length = fmin(cycle / 2, cost_of_a_cycle(ration) / ration->cost_at_overdraft);
    if (ration->state != WITHOUT_GAPS)
        length = fmin(length, ration->length / 2);
    if (ration->mean_length)
        ration->grows_from = now + options->overdraft / ((1 - aim) * options->share);
    ration->mean_length = fmax(length, shortest_window);
    ration->mean_cost = cost_of_a_cycle(ration);
    shut(ration, length, now);
}

static void end_window(struct ration *ration, double now)
{
    double length = fmin(ration->length, fmax(0, now - ration->opened - ration->most_held));
    ration->mean_cost += (ration->most_held - ration->mean_cost) / memory_in_windows;
    ration->mean_length += (length - ration->mean_length) / memory_in_windows;
    shut(ration,
         fmin(ration->length * (now < ration->grows_from ? 1 : 2),
              ration->mean_length * cost_of_a_cycle(ration) / ration->mean_cost),
         now);
}

double ration_keep_time(struct ration *ration, double now)
{
    if (ration->state == OPEN && (now >= ration->opened + ration->length + ration->most_held ||
                                  ration->most_held > most_overrun * cost_of_a_cycle(ration))) {
        end_window(ration, now);
    } else if (ration->state == SHUT && now >= ration->opens) {
        ration->state = OPEN;
        ration->opened = now;
        ration->most_held = 0;
        ration->window++;
    }
    return ration->state == OPEN   ? ration->opened + ration->length + ration->most_held
           : ration->state == SHUT ? ration->opens
                                   : INFINITY;
}

bool ration_is_open(const struct ration *ration)
{
    return ration->state != SHUT;
}

void ration_note_sites(struct ration *ration, double now)
{
    ration->opened = now;
}

double ration_admit(struct ration *ration, uint64_t thread, double time)
{
    if (ration->state != OPEN)
        return ration->state == WITHOUT_GAPS;
    ration->opened = fmin(ration->opened, time);
    double held = account_of(ration, thread, time)->held;
    return time - ration->opened - held < ration->length ? ration->scale : 0;
}
