#include "record/punctuality.h"

#include <stdlib.h>

#include "linux/cpu.h"

struct punctuality {
    const struct engine *engine;
    struct cpu_plan plan;
    /* Moving to another CPU makes the next tick late. With a short slice, it can wait for a reason.
     */
    bool can_preempt;
};

struct punctuality *punctuality_create(const struct engine *engine)
{
    struct punctuality *punctuality = xcalloc(1, sizeof *punctuality);
    punctuality->engine = engine;
    cpu_plan_init(&punctuality->plan);
    return punctuality;
}

void punctuality_destroy(struct punctuality *punctuality)
{
    free(punctuality);
}

static void avoid(struct punctuality *punctuality, int cpu)
{
    if (!cpu_plan_avoid(&punctuality->plan, cpu))
        return;
    if (punctuality->engine->helper)
        cpu_plan_apply(&punctuality->plan, punctuality->engine->helper);
    cpu_plan_apply(&punctuality->plan, 0);
}

void punctuality_set(struct punctuality *punctuality, bool is_wanted)
{
    punctuality->can_preempt = cpu_use_short_slice(0, is_wanted);
    if (punctuality->engine->helper && is_wanted)
        cpu_use_short_slice(punctuality->engine->helper, true);
    avoid(punctuality, -1);
}

void punctuality_note_thread(struct punctuality *punctuality, pid_t proc_id, bool was_in_our_way)
{
    struct thread_status status;
    if ((was_in_our_way || !punctuality->can_preempt) && proc_thread_status(proc_id, &status))
        avoid(punctuality, status.cpu);
}

bool punctuality_has_one_cpu(const struct punctuality *punctuality)
{
    return CPU_COUNT(&punctuality->plan.allowed) == 1;
}
