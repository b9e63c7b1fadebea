#include "gdb/control.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "gdb/events.h"
#include "gdb/request.h"

bool gdb_prepare_for_control(struct gdb *gdb)
{
    static const char *const optional[] = {
        "breakpoint always-inserted on", "exec-file-mismatch off",    "print inferior-events off",
        "print thread-events off",       "print frame-info location", "auto-solib-add off"};
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        gdb_send(gdb, "-gdb-set %s", optional[i]);
    /* Carrying on after an internal error is the lesser risk: if GDB quits, its breakpoints stay.
     */
    gdb_console(gdb, "maint set internal-error quit no");
    gdb_console(gdb, "maint set internal-error corefile no");
    return gdb_request(gdb, "-gdb-set mi-async on") && gdb_request(gdb, "-gdb-set non-stop on") &&
           gdb_console(gdb, "handle all nostop noprint pass") &&
           gdb_console(gdb, "handle SIGINT nostop noprint pass") &&
           gdb_console(gdb, "handle SIGSTOP stop print nopass");
}

int gdb_attach(struct gdb *gdb, pid_t pid)
{
    struct gdb_event stop;
    if (!gdb_request(gdb, "-target-attach %d", pid) || !gdb_await_stop(gdb, &stop))
        return 0;
    return stop.thread;
}

pid_t gdb_thread_tid(struct gdb *gdb, int thread)
{
    const struct mi_value *info = mi_items(gdb_request(gdb, "-thread-info %d", thread), "threads");
    /* "process 12", "LWP 12" or "Thread 0x7f00 (LWP 12)" */
    const char *name = mi_string(info, "target-id"), *number = name ? strrchr(name, ' ') : NULL;
    return number ? (pid_t)strtol(number, NULL, 10) : 0;
}

bool gdb_resume(struct gdb *gdb, int thread)
{
    return gdb_request(gdb, "-exec-continue --thread %d", thread) != NULL;
}

bool gdb_resume_with_sigtrap(struct gdb *gdb, int thread)
{
    return gdb_request(gdb, "-interpreter-exec --thread %d console \"signal SIGTRAP &\"", thread);
}

bool gdb_resume_at(struct gdb *gdb, int thread, uint64_t address)
{
    return gdb_request(gdb, "-exec-jump --thread %d --language c *%#" PRIx64, thread, address);
}
