#include "record/obstacles.h"

#include <stdlib.h>

#include "base/alloc.h"
#include "linux/process.h"

static bool check_program(struct console *console, const struct engine_event *start)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", start->pid);
    bool is_privileged = file_grants_privilege(link);
    bool is_foreign = file_architecture(link, &(bool){false}) != start->arch;
    AUTO_FREE char *path = is_privileged || is_foreign ? realpath(link, NULL) : NULL;
    if (path && is_privileged)
        console_warn(console,
                     "%s is setuid or setgid, and may not get that privilege here. Start such a "
                     "program yourself, and use `sudo midstride attach`.",
                     path);
    if (path && is_foreign)
        console_warn(console,
                     "%s is for a processor that the tracer does not know, and is not sampled. "
                     "Start it yourself, and use `midstride attach`.",
                     path);
    return !(path && is_foreign);
}

/* The kernel hands the tracer every child, but Yama lets the driver read only those that it could
 * have attached to. */
static bool check_child(struct console *console, const struct engine_event *start)
{
    if (start->pid == start->root || !proc_forbids_reading(start->tid))
        return true;
    AUTO_FREE char *reason = process_explain_refusal(start->pid);
    console_warn(console, "new children are not sampled: %s.", reason);
    return false;
}

void obstacles_check_start(struct console *console, struct engine *engine,
                           const struct engine_event *start)
{
    if (!check_child(console, start) ||
        (start->origin == BY_EXEC && !check_program(console, start)))
        engine_release_process(engine, start->process);
}

bool obstacles_check_memory(struct console *console, pid_t tid)
{
    if (!proc_forbids_reading(tid))
        return true;
    console_warn(console,
                 "a process has hidden its memory, so its stacks and calls cannot be read. "
                 "Use sudo for one that sets PR_SET_DUMPABLE or changes its user.");
    return false;
}
