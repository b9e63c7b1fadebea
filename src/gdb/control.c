#include "gdb/control.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/child.h"
#include "gdb/request.h"

bool gdb_prepare_for_control(struct gdb *gdb)
{
    static const char *const optional[] = {"breakpoint always-inserted on",
                                           "print inferior-events off", "print thread-events off",
                                           "print frame-info location"};
    for (size_t i = 0; i < COUNT_OF(optional); i++)
        gdb_send(gdb, "-gdb-set %s", optional[i]);
    /* Carrying on after an internal error is the lesser risk: if GDB quits, its breakpoints stay.
     */
    gdb_console(gdb, "maint set internal-error quit no");
    gdb_console(gdb, "maint set internal-error corefile no");
    return gdb_request(gdb, "-gdb-set mi-async on");
}

bool gdb_connect(struct gdb *gdb, const char *stub, bool all_stop)
{
    gdb_send(gdb, "-gdb-set non-stop %s", all_stop ? "off" : "on");
    gdb_send(gdb, "-gdb-set exec-file-mismatch warn");
    gdb_send(gdb, "-gdb-set remote vfork-event-feature-packet off");
    gdb_console(gdb, "handle all nostop noprint pass");
    /* That is how a stub without non-stop mode reports an interrupt. */
    gdb_console(gdb, "handle SIGINT %s", all_stop ? "stop print nopass" : "nostop noprint pass");
    AUTO_FREE char *command = xasprintf("target remote %s", stub);
    AUTO_FREE char *quoted = mi_quote(command);
    return gdb_await(gdb, gdb_send(gdb, "-interpreter-exec console %s", quoted),
                     GDB_MAY_WAIT_FOR_PEER);
}

bool gdb_found_other_program(const struct gdb *gdb)
{
    return strstr(gdb_logged(gdb), "Build ID mismatch");
}

bool gdb_connect_to_own_stub(struct gdb *gdb, const char *socket, const char *architecture)
{
    gdb_send(gdb, "-target-disconnect");
    gdb_send(gdb, "-gdb-set sysroot");
    gdb_send(gdb, "-gdb-set osabi GNU/Linux");
    gdb_send(gdb, "-gdb-set architecture %s", architecture);
    gdb_send(gdb, "-gdb-set remotetimeout 100000");
    gdb_send(gdb, "-gdb-set dcache line-size 2048"); /* each line is a round trip */
    return gdb_request(gdb, "-target-select remote %s", socket);
}

/* The registers alone would leave stale values from the stack, in silence. */
void gdb_forget_target_state(struct gdb *gdb)
{
    static const char *const requests[] = {
        "-gdb-set stack-cache off", "-gdb-set stack-cache on",
        "-interpreter-exec console \"maint flush register-cache\""};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        gdb_send(gdb, "%s", requests[i]);
}

bool gdb_interrupt(struct gdb *gdb, int thread)
{
    return thread ? gdb_request(gdb, "-exec-interrupt --thread %d", thread)
                  : gdb_request(gdb, "-exec-interrupt");
}

bool gdb_detach(struct gdb *gdb)
{
    return gdb_request(gdb, "-target-detach");
}

/* "Thread 11.12" or "Thread 12"; some stubs give no number. */
static pid_t tid_of(const struct mi_value *thread)
{
    const char *name = mi_string(thread, "target-id"), *number = name ? strrchr(name, ' ') : NULL;
    number = number && strchr(number, '.') ? strchr(number, '.') : number;
    pid_t tid = number ? (pid_t)strtol(number + 1, NULL, 10) : 0;
    return tid > 0 ? tid : (pid_t)mi_number(thread, "id");
}

struct gdb_thread *gdb_list_threads(struct gdb *gdb, size_t *count)
{
    struct gdb_thread *threads = NULL;
    *count = 0;
    for (const struct mi_value *item = mi_items(gdb_request(gdb, "-thread-info"), "threads"); item;
         item = item->next) {
        struct gdb_thread *thread = APPEND(threads, *count);
        const char *name = mi_string(item, "name");
        *thread = (struct gdb_thread){(int)mi_number(item, "id"), tid_of(item),
                                      same_string(mi_string(item, "state"), "stopped")};
        snprintf(thread->name, sizeof thread->name, "%s", name ? name : "");
    }
    return threads;
}

bool gdb_resume_all(struct gdb *gdb)
{
    return gdb_request(gdb, "-exec-continue --all");
}

bool gdb_resume(struct gdb *gdb, int thread)
{
    return gdb_request(gdb, "-exec-continue --thread %d", thread) != NULL;
}

bool gdb_resume_with_signal(struct gdb *gdb, int thread, int signal)
{
    return gdb_request(gdb, "-interpreter-exec --thread %d console \"signal %s &\"", thread,
                       signal_name(signal).text);
}

bool gdb_resume_at(struct gdb *gdb, int thread, uint64_t address)
{
    return gdb_request(gdb, "-exec-jump --thread %d --frame 0 --language c *%#" PRIx64, thread,
                       address);
}
