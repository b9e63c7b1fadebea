#include "gdb/control.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/child.h"
#include "gdb/events.h"
#include "gdb/request.h"

bool gdb_prepare_for_control(struct gdb *gdb)
{
    static const char *const optional[] = {
        "breakpoint always-inserted on", "exec-file-mismatch off",    "print inferior-events on",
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
           gdb_console(gdb, "handle SIGSTOP stop print nopass") &&
           gdb_console(gdb, "handle SIGTSTP SIGTTIN SIGTTOU stop print nopass") &&
           gdb_console(gdb, "handle SIGCHLD SIGWINCH SIGURG SIGCONT stop print pass");
}

int gdb_attach(struct gdb *gdb, pid_t pid)
{
    struct gdb_event stop;
    if (!gdb_begin_attach(gdb, pid) || !gdb_await_stop(gdb, &stop))
        return 0;
    return stop.thread;
}

bool gdb_begin_attach(struct gdb *gdb, pid_t pid)
{
    return gdb_request(gdb, "-target-attach %d", pid);
}

void gdb_stop_at_signal(struct gdb *gdb, int signal)
{
    gdb_console(gdb, "handle %s stop print pass", signal_name(signal).text);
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

bool gdb_interrupt(struct gdb *gdb, int thread)
{
    return thread ? gdb_request(gdb, "-exec-interrupt --thread %d", thread)
                  : gdb_request(gdb, "-exec-interrupt");
}

void gdb_end_process(struct gdb *gdb)
{
    gdb_console(gdb, "kill");
}

bool gdb_detach(struct gdb *gdb)
{
    return gdb_request(gdb, "-target-detach");
}

/* "process 12", "LWP 12", "Thread 0x7f00 (LWP 12)", or from a stub "Thread 11.12" or no number. */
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

pid_t gdb_thread_tid(struct gdb *gdb, int thread)
{
    return tid_of(mi_items(gdb_request(gdb, "-thread-info %d", thread), "threads"));
}

static int signal_detail(struct gdb *gdb, int thread, const char *field)
{
    const char *value = mi_string(
        gdb_request(gdb, "-data-evaluate-expression --thread %d --language c $_siginfo.%s", thread,
                    field),
        "value");
    return value ? (int)strtoll(value, NULL, 0) : 0;
}

int gdb_kernel_signal(struct gdb *gdb, int thread)
{
    return signal_detail(gdb, thread, "si_signo");
}

bool gdb_sigstop_is_foreign(struct gdb *gdb, int thread, pid_t driver)
{
    int code = signal_detail(gdb, thread, "si_code");
    pid_t sender = signal_detail(gdb, thread, "_sifields._kill.si_pid");
    /* From outside a container, the sender reads as 0. */
    bool is_ours = code == SI_KERNEL ||
                   (code == SI_TKILL &&
                    (!sender || sender == driver || sender == getpid() || sender == gdb_pid(gdb)));
    return !is_ours && gdb_kernel_signal(gdb, thread) == SIGSTOP;
}

bool gdb_resume_all(struct gdb *gdb)
{
    return gdb_request(gdb, "-exec-continue --all");
}

bool gdb_step_instruction(struct gdb *gdb, int thread)
{
    return gdb_request(gdb, "-exec-step-instruction --thread %d", thread);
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
