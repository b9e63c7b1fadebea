#include "gdb/events.h"

#include "gdb/request.h"

static bool read_stop(const struct mi_value *stop, struct gdb_event *event)
{
    const char *reason = mi_string(stop, "reason");
    event->thread = (int)mi_number(stop, "thread-id");
    event->breakpoint = (int)mi_number(stop, "bkptno");
    event->address = mi_number(mi_child(stop, "frame"), "addr");
    event->kind = same_string(reason, "breakpoint-hit")                    ? GDB_BREAKPOINT_HIT
                  : same_string(reason, "exec")                            ? GDB_EXECUTED
                  : same_string(reason, "solib-event")                     ? GDB_LIBRARIES_CHANGED
                  : same_string(mi_string(stop, "signal-name"), "SIGTRAP") ? GDB_GOT_SIGTRAP
                                                                           : GDB_STOPPED;
    return event->thread != 0;
}

static bool read_notice(const struct mi_record *notice, struct gdb_event *event)
{
    static const struct {
        const char *name;
        enum gdb_event_kind kind;
    } plain[] = {{"thread-created", GDB_THREAD_CREATED},
                 {"thread-exited", GDB_THREAD_EXITED},
                 {"thread-group-exited", GDB_PROCESS_EXITED},
                 {"library-loaded", GDB_LIBRARY_NOTICED},
                 {"library-unloaded", GDB_LIBRARY_NOTICED}};
    event->kind = GDB_BREAKPOINT_FAILED;
    if (notice->kind == MI_LOG)
        return true;
    if (same_string(notice->text, "stopped"))
        return read_stop(&notice->results, event);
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
        bool known = read_notice(&notice, event);
        mi_record_deinit(&notice);
        if (known)
            return true;
    }
    return false;
}
