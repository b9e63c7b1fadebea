#include "analysis/busy.h"

#include "base/text.h"

enum { FEWEST_BUSY = 5 };

/* A lock is no wait for work. The time of a blocker with frames is among the samples itself. */
static bool is_standing_by(const struct sample *sample, const void *context)
{
    static const char *const for_work[] = {"futex",         "epoll_",          "poll",   "ppoll",
                                           "select",        "pselect",         "accept", "pause",
                                           "rt_sigsuspend", "rt_sigtimedwait", NULL};
    (void)context;
    const struct sample *blocker = sample->blocker;
    if (!sample->waiting || same_string(sample->wait_kind, "mutex") ||
        same_string(sample->wait_kind, "rwlock") ||
        (blocker && same_string(blocker->relation, "holder")))
        return false;
    if (blocker)
        return !blocker->is_unfollowed;
    return starts_with_any(sample->syscall, for_work) ||
           (sample->process && starts_with(sample->syscall, "wait"));
}

void select_busy(struct selection *busy, const struct selection *selection)
{
    uint64_t left = 0;
    selection_init_empty(busy, selection);
    for (; busy->count < selection->count; busy->count++) {
        const struct sample *sample = busy->samples[busy->count] = selection->samples[busy->count];
        left += is_standing_by(sample, NULL) ? 0 : sample->weight;
    }
    if (!selection->has_speedups && !selection->narrowed_by && left >= FEWEST_BUSY)
        selection_narrow(busy, false, is_standing_by, NULL);
}
