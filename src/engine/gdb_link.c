#include "engine/gdb_link.h"

#include <string.h>
#include <sys/param.h>

#include "gdb/control.h"
#include "gdb/symbols.h"

enum { LONGEST_QUOTE = 300 };

/* What the stub itself said comes first, and GDB's own error last. The caller frees it. */
static char *quote_failure(const struct gdb *gdb)
{
    const char *said = gdb_logged(gdb), *reason = gdb_error(gdb);
    const char *own = *reason ? strstr(said, reason) : NULL;
    char *words = xasprintf(
        "%.*s%s", (int)MIN(own ? (size_t)(own - said) : strlen(said), LONGEST_QUOTE), said, reason);
    for (char *newline = words; (newline = strchr(newline, '\n'));)
        *newline = ' ';
    return words;
}

static void explain_failure(const struct gdb *gdb, const char *stub, struct error *error)
{
    if (gdb_failure(gdb) == GDB_UNKNOWN_REGISTERS) { /* which goes on with all of them in hex */
        fail(error,
             "cannot connect to %s: GDB does not understand its registers. Check that the program "
             "is for that processor, and name a GDB that knows it and has XML support, such as "
             "--gdb gdb-multiarch.",
             stub);
        return;
    }
    AUTO_FREE char *words = quote_failure(gdb);
    fail(error, "cannot connect to %s: %s Check that the stub starts, or is waiting there.%s", stub,
         words,
         strchr(stub, '|')
             ? ""
             : " One that takes a single connection and has no non-stop mode needs --all-stop.");
}

enum link link_to_remote(struct gdb *gdb, const struct remote_target *remote, struct error *error)
{
    gdb_set_root(gdb, remote->sysroot ? remote->sysroot : "target:");
    if (!gdb_read_executable(gdb, remote->program)) {
        fail(error, "GDB cannot read %s: %s Name this machine's copy of the program.",
             remote->program, gdb_error(gdb));
        return LINK_NONE;
    }
    enum link link = remote->all_stop ? LINK_ALL_STOP : LINK_NON_STOP;
    if (!gdb_connect(gdb, remote->stub, remote->all_stop))
        link = gdb_failure(gdb) == GDB_LACKS_NON_STOP && gdb_connect(gdb, remote->stub, true)
                   ? LINK_ALL_STOP
                   : LINK_NONE;
    if (!link) {
        explain_failure(gdb, remote->stub, error);
    } else if (gdb_found_other_program(gdb)) {
        fail(error,
             "%s is not the program that the stub runs: their build ids differ. Name the copy from "
             "the same build.",
             remote->program);
        return LINK_NONE;
    }
    return link;
}

/* Over a pipe, since gdbserver would listen on every address. */
enum link link_to_local(struct gdb *gdb, pid_t pid, struct error *error)
{
    AUTO_FREE char *stub = xasprintf("| exec gdbserver --once --attach - %d", pid);
    AUTO_FREE char *executable = xasprintf("/proc/%d/exe", pid);
    gdb_set_root(gdb, "/");
    gdb_read_executable(gdb, executable);
    if (gdb_connect(gdb, stub, false))
        return LINK_NON_STOP;
    AUTO_FREE char *words = quote_failure(gdb);
    fail(error,
         "gdbserver could not take control of process %d: %s --engine gdb needs gdbserver (on "
         "Debian: apt install gdbserver), and the permission to trace.",
         pid, words);
    return LINK_NONE;
}
