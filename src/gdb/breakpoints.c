#include "gdb/breakpoints.h"

#include <inttypes.h>
#include <string.h>

#include "gdb/locations.h"
#include "gdb/request.h"

static const struct mi_value *describe(struct gdb *gdb, int number)
{
    return mi_items(mi_child(gdb_request(gdb, "-break-info %d", number), "BreakpointTable"),
                    "body");
}

static uint64_t number_in(struct gdb *gdb, const char *variable)
{
    return mi_number(gdb_request(gdb, "-data-evaluate-expression --language c $%s", variable),
                     "value");
}

/* -break-insert takes no probes. */
static const struct mi_value *insert_at_probe(struct gdb *gdb, const char *name, bool enabled)
{
    if (!gdb_console(gdb, "with breakpoint pending on -- break -probe-stap %s", name))
        return NULL;
    int number = (int)number_in(gdb, "bpnum");
    gdb_enable_breakpoint(gdb, number, enabled);
    return describe(gdb, number);
}

static const struct mi_value *insert_at_function(struct gdb *gdb,
                                                 const struct function_spec *function, bool enabled)
{
    if (function_spec_is_probe(function))
        return insert_at_probe(gdb, function->name, enabled);
    AUTO_FREE char *file = function->file ? mi_quote(function->file) : NULL;
    AUTO_FREE char *name = mi_quote(function->name);
    return mi_child(gdb_request(gdb, "-break-insert -f%s%s%s --%s %s", enabled ? "" : " -d",
                                file ? " --source " : "", file ? file : "",
                                function_spec_is_line(function) ? "line" : "function", name),
                    "bkpt");
}

struct gdb_function_breakpoint
gdb_break_at_function(struct gdb *gdb, const struct function_spec *function, bool enabled)
{
    const struct mi_value *breakpoint = insert_at_function(gdb, function, enabled);
    const struct mi_value *locations = mi_items(breakpoint, "locations");
    disable_unmeant_locations(gdb, breakpoint);
    return (struct gdb_function_breakpoint){
        .number = (int)mi_number(breakpoint, "number"),
        .bound = next_real_location(breakpoint, NULL) != NULL,
        .address = mi_number(locations ? locations : breakpoint, "addr")};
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

void gdb_catch_forks(struct gdb *gdb)
{
    gdb_console(gdb, "catch fork");
}

/* Followed by a value, replaces two bytes. It writes a whole word, since the kernel may copy two
 * bytes one by one while a process runs them. */
#define SET_VFORK_SITE                                                                             \
    "*(unsigned long long *)$vfork_site = *(unsigned long long *)$vfork_site >> 16 << 16 | "

/* GDB 13 never resumes a thread that has stopped at a vfork, so a false condition does the work. */
void gdb_patch_at_vforks(struct gdb *gdb, const unsigned char code[2])
{
    unsigned patch = code[0] | code[1] << 8;
    gdb_send(gdb, "-data-evaluate-expression --language c $vfork_site=0");
    gdb_console(gdb, "catch vfork");
    gdb_console(gdb,
                "with language c -- condition $bpnum *(unsigned short *)$pc != %u && "
                "($vfork_code = 0 + *(unsigned short *)$pc, "
                "$vfork_site = (unsigned long)$pc, " SET_VFORK_SITE "%u, 0)",
                patch, patch);
}

bool gdb_last_vfork_patch(struct gdb *gdb, uint64_t *address, unsigned char code[2])
{
    uint64_t was = number_in(gdb, "vfork_code");
    code[0] = (unsigned char)was;
    code[1] = (unsigned char)(was >> 8);
    return (*address = number_in(gdb, "vfork_site")) != 0;
}

void gdb_undo_vfork_patch(struct gdb *gdb, const unsigned char code[2])
{
    gdb_request(gdb,
                "-data-evaluate-expression --language c \"$vfork_site && *(unsigned short "
                "*)$vfork_site == %u && (" SET_VFORK_SITE "$vfork_code)\"",
                (unsigned)(code[0] | code[1] << 8));
}

void gdb_stop_at_libraries(struct gdb *gdb, bool stop)
{
    gdb_send(gdb, "-gdb-set stop-on-solib-events %d", stop);
}

uint64_t *gdb_breakpoint_addresses(struct gdb *gdb, int number, size_t *count)
{
    const struct mi_value *breakpoint = describe(gdb, number), *location = NULL;
    uint64_t *addresses = NULL;
    for (*count = 0; (location = next_real_location(breakpoint, location));)
        *APPEND(addresses, *count) = mi_number(location, "addr");
    return addresses;
}

void gdb_disable_location(struct gdb *gdb, int number, uint64_t address)
{
    const struct mi_value *breakpoint = describe(gdb, number), *location = NULL;
    for (int index = 1; (location = next_real_location(breakpoint, location)); index++) {
        /* Naming the location keeps the breakpoint itself enabled, for libraries still to come. */
        if (mi_number(location, "addr") != address)
            continue;
        if (location == breakpoint)
            gdb_send(gdb, "-break-disable %d.%d", number, index);
        else if (mi_string(location, "number"))
            gdb_send(gdb, "-break-disable %s", mi_string(location, "number"));
    }
}

size_t gdb_resolve_function(struct gdb *gdb, const struct function_spec *spec,
                            void (*found)(void *context, const char *function), void *context)
{
    const struct mi_value *breakpoint = insert_at_function(gdb, spec, false), *location = NULL;
    size_t count = 0;
    for (; (location = next_real_location(breakpoint, location)); count++) {
        const char *function = mi_string(location, "func"), *symbol = mi_string(location, "at");
        if (!found)
            continue;
        if (function) {
            found(context, function);
        } else if (symbol && strlen(symbol) > 2) { /* "<name+4>" or "<name>" */
            size_t length = strlen(symbol) - 1, digits = length;
            while (digits > 1 && strchr("0123456789", symbol[digits - 1]))
                digits--;
            AUTO_FREE char *bare =
                xstrndup(symbol + 1, (symbol[digits - 1] == '+' ? digits - 1 : length) - 1);
            found(context, bare);
        }
    }
    gdb_delete_breakpoint(gdb, (int)mi_number(breakpoint, "number"));
    return count;
}
