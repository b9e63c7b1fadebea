#include "gdb/settings.h"

#include "gdb/stack.h"
#include "gdb/symbols.h"

static bool apply(struct gdb *gdb, const struct gdb_settings *settings, struct error *error)
{
    gdb_prepare_for_values(gdb);
    if (!gdb_use_debuginfod(gdb, true))
        return fail(error,
                    "%s was built without debuginfod. Name another with --gdb PATH, or download "
                    "the files and use --debug-dir.",
                    settings->path);
    if (settings->debug_folders) {
        AUTO_FREE char *usual = gdb_debug_directories(gdb);
        AUTO_FREE char *all = xasprintf("%s:%s", settings->debug_folders, usual);
        gdb_set_debug_directories(gdb, all);
    }
    for (size_t i = 0; i < settings->command_count; i++)
        if (!gdb_run_command(gdb, settings->commands[i]))
            return fail(error,
                        "--gdb-command '%s' failed: %s It runs before the program is loaded.",
                        settings->commands[i], gdb_error(gdb));
    return true;
}

struct gdb *gdb_start(const struct gdb_settings *settings, struct error *error)
{
    struct gdb *gdb = gdb_create(settings->path, settings->debuginfod, error);
    if (gdb && apply(gdb, settings, error))
        return gdb;
    gdb_kill(gdb);
    return NULL;
}
