#include "tracer/cpu_wait.h"

#include <math.h>
#include <unistd.h>

/* What is briefer belongs to the latency of a stop. */
static const double least_wait = 250e-6, most_credit = 0.02, memory_seconds = 0.05;

/* On a busy machine, a turn that a stop has cost is soon given back. */
static double net_loss(struct cpu_wait *wait, struct queueing queueing)
{
    double loss = fmax(0, queueing.excess - wait->credit);
    wait->credit = fmin(fmax(0, wait->credit - queueing.excess), most_credit);
    return fmin(loss, queueing.after_stops);
}

static double ready_share(const struct cpu_wait *wait)
{
    return !wait->last.turns ? -1 : wait->wanted > 0 ? wait->ready / wait->wanted : 0;
}

struct queueing cpu_wait_take(struct cpu_wait *wait, pid_t tid, double now, double until_hit)
{
    struct scheduling was = wait->last, is;
    if (!wait->file)
        wait->file = proc_open_scheduling(tid);
    bool is_due = now - wait->read_at >= 2 * least_wait || (until_hit && wait->follows_pause);
    wait->follows_pause = !until_hit;
    if (!is_due || !proc_read_scheduling(wait->file, &is))
        return (struct queueing){.ready_share = ready_share(wait)};
    double resumes = wait->resumes, turns = (double)(is.turns - was.turns);
    wait->last = is;
    wait->read_at = now;
    wait->resumes = 0;
    if (!was.turns)
        return (struct queueing){.ready_share = ready_share(wait)};
    double ran = is.running - was.running;
    double waited = is.ready - was.ready < least_wait ? 0 : is.ready - was.ready;
    /* The kernel gives only the sum over its turns, each of which may follow a resume. */
    struct queueing queueing = {waited * fmin(1, resumes / fmax(1, turns)),
                                waited - ran * is.ready / fmax(is.running, 1e-6)};
    queueing.lost = net_loss(wait, queueing);
    /* A mean of each window's own ratio would count the short windows too much. */
    double wanted = waited - queueing.lost + ran, kept = exp(-wanted / memory_seconds);
    wait->wanted = wait->wanted * kept + wanted;
    wait->ready = wait->ready * kept + waited - queueing.lost;
    queueing.ready_share = ready_share(wait);
    /* With one brief turn between its resume and a site, it has neither slept nor been preempted.
     */
    if (resumes == 1 && turns == 1 && ran < least_wait)
        queueing.waking = fmax(0, until_hit - ran - waited);
    return queueing;
}

void cpu_wait_deinit(struct cpu_wait *wait)
{
    if (wait->file > 0)
        close(wait->file);
}
