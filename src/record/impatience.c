#include "record/impatience.h"

#include <stdbool.h>
#include <sys/time.h>

#include "base/alloc.h"

static const int signals[] = {SIGALRM, SIGTERM, SIGHUP, SIGINT, SIGQUIT};
static const struct itimerval interruptions = {.it_value = {2, 0}, .it_interval = {0, 1000}};

static volatile sig_atomic_t is_counting;

static void on_signal(int signal)
{
    if (signal != SIGALRM && !is_counting) {
        is_counting = true;
        setitimer(ITIMER_REAL, &interruptions, NULL);
    }
}

/* Ctrl-C is how a recording usually ends, and a pager may then take as long as it likes. */
void impatience_begin(struct impatience *impatience, const sigset_t *heeded, int earlier)
{
    _Static_assert(COUNT_OF(signals) == COUNT_OF(impatience->actions), "one for each");
    sigset_t awaited;
    sigemptyset(&awaited);
    is_counting = false;
    for (size_t i = 0; i < COUNT_OF(signals); i++) {
        bool is_awaited = signals[i] == SIGALRM || sigismember(heeded, signals[i]);
        struct sigaction action = {.sa_handler = on_signal,
                                   .sa_flags = signals[i] == SIGALRM ? 0 : SA_RESTART};
        sigaction(signals[i], is_awaited ? &action : NULL, &impatience->actions[i]);
        if (is_awaited)
            sigaddset(&awaited, signals[i]);
    }
    if (earlier == SIGTERM || earlier == SIGHUP)
        on_signal(earlier);
    sigprocmask(SIG_UNBLOCK, &awaited, &impatience->mask);
}

void impatience_end(const struct impatience *impatience)
{
    is_counting = true;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    sigprocmask(SIG_SETMASK, &impatience->mask, NULL);
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        sigaction(signals[i], &impatience->actions[i], NULL);
}
