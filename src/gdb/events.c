#include "gdb/events.h"

#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>

#include "base/child.h"
#include "gdb/locations.h"
#include "gdb/request.h"
#include "gdb/spawn.h"

static enum gdb_event_kind kind_of_signal(int signal)
{
    return signal == SIGSTOP        ? GDB_GOT_SIGSTOP
           : signal == SIGTRAP      ? GDB_GOT_SIGTRAP
           : is_stop_signal(signal) ? GDB_GOT_JOB_STOP
           : signal                 ? GDB_GOT_SIGNAL
                                    : GDB_STOPPED;
}

static int signal_called(const char *name)
{
    for (int number = 1; name && number < SIGRTMIN; number++)
        if (same_string(name, signal_name(number).text))
            return number;
    return 0;
}

static bool read_stop(const struct mi_value *stop, struct gdb_event *event)
{
    const char *reason = mi_string(stop, "reason");
    event->thread = (int)mi_number(stop, "thread-id");
    event->breakpoint = (int)mi_number(stop, "bkptno");
    event->child = (pid_t)mi_number(stop, "newpid");
    event->address = mi_number(mi_child(stop, "frame"), "addr");
    event->signal = signal_called(mi_string(stop, "signal-name"));
    event->kind = same_string(reason, "breakpoint-hit")       ? GDB_BREAKPOINT_HIT
                  : same_string(reason, "exec")               ? GDB_EXECUTED
                  : same_string(reason, "fork")               ? GDB_FORKED
                  : same_string(reason, "vfork")              ? GDB_VFORKED
                  : same_string(reason, "end-stepping-range") ? GDB_STEPPED
                                                              : kind_of_signal(event->signal);
    return event->thread != 0;
}

static bool read_notice(struct gdb *gdb, const struct mi_record *notice, struct gdb_event *event)
{
    static const struct {
        const char *name;
        enum gdb_event_kind kind;
    } plain[] = {{"thread-created", GDB_THREAD_CREATED},
                 {"thread-exited", GDB_THREAD_EXITED},
                 {"thread-group-exited", GDB_PROCESS_EXITED},
                 {"library-loaded", GDB_LIBRARIES_CHANGED},
                 {"library-unloaded", GDB_LIBRARIES_CHANGED}};
    event->kind = GDB_BREAKPOINT_FAILED;
    if (notice->kind == MI_CONSOLE) { /* "[Detaching after vfork from child process 12]" */
        event->kind = strstr(notice->text, "vfork") ? GDB_VFORK_CHILD_LET_GO : GDB_CHILD_LET_GO;
        event->child = (pid_t)strtol(notice->text + strcspn(notice->text, "0123456789"), NULL, 10);
    }
    if (notice->kind == MI_LOG || notice->kind == MI_CONSOLE)
        return true;
    if (same_string(notice->text, "stopped"))
        return read_stop(&notice->results, event);
    if (same_string(notice->text, "breakpoint-modified")) {
        const struct mi_value *breakpoint = mi_child(&notice->results, "bkpt");
        event->kind = GDB_BREAKPOINT_BOUND;
        event->breakpoint = (int)mi_number(breakpoint, "number");
        disable_unmeant_locations(gdb, breakpoint);
        return next_real_location(breakpoint, NULL) != NULL;
    }
    for (size_t i = 0; i < COUNT_OF(plain); i++) {
        if (same_string(notice->text, plain[i].name)) {
            event->kind = plain[i].kind;
            event->thread = (int)mi_number(&notice->results, "id");
            return true;
        }
    }
    return false;
}

bool gdb_next_event(struct gdb *gdb, struct gdb_event *event)
{
    struct mi_record notice;
    for (double time; gdb_take_notice(gdb, &notice, &time);) {
        *event = (struct gdb_event){.time = time};
        bool known = read_notice(gdb, &notice, event);
        mi_record_deinit(&notice);
        if (known)
            return true;
    }
    return false;
}

bool gdb_recall_stop(struct gdb *gdb, int thread, struct gdb_event *event)
{
    static const char before_name[] = " signal ";
    if (!gdb_request(gdb, "-interpreter-exec --thread %d console \"info program\"", thread))
        return false;
    const char *name = strstr(gdb_printed(gdb), before_name);
    name = name ? name + strlen(before_name) : "";
    AUTO_FREE char *word = xstrndup(name, strcspn(name, ","));
    int signal = signal_called(word);
    *event = (struct gdb_event){kind_of_signal(signal), .thread = thread, .signal = signal};
    return true;
}

bool gdb_await_stop(struct gdb *gdb, struct gdb_event *event)
{
    double end = monotonic_now() + gdb_basic_deadline() * GDB_MAY_READ_SYMBOLS;
    while (!gdb_is_lost(gdb) && monotonic_now() < end) {
        if (!gdb_next_event(gdb, event))
            poll(&(struct pollfd){gdb_descriptor(gdb), POLLIN, 0}, 1, 100);
        else if (event->kind >= GDB_BREAKPOINT_HIT || event->kind == GDB_PROCESS_EXITED)
            return event->kind != GDB_PROCESS_EXITED;
    }
    return false;
}
