#include "gdb/breakpoints.h"

#include <inttypes.h>

#include "gdb/request.h"

int gdb_break_at_name(struct gdb *gdb, const char *function)
{
    return (int)mi_number(
        mi_child(gdb_request(gdb, "-break-insert -f --function %s", function), "bkpt"), "number");
}

int gdb_break_at_address(struct gdb *gdb, uint64_t address, int thread)
{
    /* In Fortran, say, 0x10 would not be a number. */
    const struct mi_value *reply =
        thread ? gdb_request(gdb, "-break-insert --language c -p %d *%#" PRIx64, thread, address)
               : gdb_request(gdb, "-break-insert --language c *%#" PRIx64, address);
    return (int)mi_number(mi_child(reply, "bkpt"), "number");
}

void gdb_delete_breakpoint(struct gdb *gdb, int number)
{
    if (number)
        gdb_send(gdb, "-break-delete %d", number);
}

void gdb_enable_breakpoint(struct gdb *gdb, int number, bool enabled)
{
    if (number)
        gdb_send(gdb, "-break-%s %d", enabled ? "enable" : "disable", number);
}

void gdb_delete_all_breakpoints(struct gdb *gdb)
{
    gdb_send(gdb, "-break-delete");
}

bool gdb_catch_exec(struct gdb *gdb)
{
    return gdb_console(gdb, "catch exec") != NULL;
}

void gdb_stop_at_libraries(struct gdb *gdb, bool stop)
{
    gdb_send(gdb, "-gdb-set stop-on-solib-events %d", stop);
}
