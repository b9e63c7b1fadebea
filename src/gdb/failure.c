/* The one place that knows the wording of GDB's errors. */
#include <string.h>

#include "gdb/gdb.h"

enum gdb_failure gdb_failure(const struct gdb *gdb)
{
    static const struct {
        const char *words;
        enum gdb_failure failure;
    } known[] = {
        {"No symbol", GDB_UNKNOWN_NAME},
        {"has unknown type", GDB_MEANINGLESS_HERE},
        {"no member", GDB_MEANINGLESS_HERE},
        {"optimized out", GDB_MEANINGLESS_HERE},
        {"extract a component", GDB_MEANINGLESS_HERE},
        {"syntax error", GDB_MEANINGLESS_HERE},
        {"`this'", GDB_MEANINGLESS_HERE},
        {"in register $xmm", GDB_IN_NARROW_VECTOR},
        {"not located in memory", GDB_IN_PARTS},
        {"isn't an lvalue", GDB_IN_PARTS},
        {"'g' packet", GDB_UNKNOWN_REGISTERS},
        {"non-stop", GDB_LACKS_NON_STOP},
    };
    for (size_t i = 0; i < COUNT_OF(known); i++)
        if (strstr(gdb_error(gdb), known[i].words))
            return known[i].failure;
    return GDB_FAILED_OTHERWISE;
}
