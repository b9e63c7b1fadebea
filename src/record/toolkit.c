#include "record/toolkit.h"

#include <stdlib.h>

#include "engine/native.h"
#include "engine/through_gdb.h"
#include "gdb/symbols.h"
#include "linux/process.h"
#include "record/budget.h"

static struct engine *create_engine(const struct record_options *options, struct error *error)
{
    const struct gdb_settings *settings = &options->capture.gdb;
    if (options->remote)
        return gdb_engine_create_remote(
            settings,
            &(struct remote_target){options->remote, options->command[0], options->sysroot,
                                    options->all_stop},
            error);
    bool is_elf = false;
    AUTO_FREE char *attached = options->pids ? xasprintf("/proc/%d/exe", *options->pids) : NULL;
    bool is_known = architecture_of_host_is_known() &&
                    (!attached || file_architecture(attached, &is_elf) || !is_elf);
    if (options->engine == ENGINE_GDB || (options->engine == ENGINE_AUTO && !is_known))
        return gdb_engine_create_local(settings, !is_known, error);
    if (is_known)
        return native_engine_create(
            (struct native_options){options->children, MOST_PROCESSES,
                                    0.75 * stop_limits_for(options, NULL).share},
            error);
    fail(error, "--engine native does not know this processor. Leave it out.");
    return NULL;
}

static bool check_abilities(const struct engine_abilities *can,
                            const struct record_options *options, struct error *error)
{
    const char *needs_calls = option_that_needs_calls(options);
    const char *lacking = options->children && !can->follows_children ? "--children"
                          : options->repeats && !can->clones          ? "--loop-call"
                          : options->pid_count > 1 && !can->follows_children
                              ? "more than one process"
                              : NULL;
    if (lacking)
        return fail(error, "--engine gdb cannot take %s. %s", lacking,
                    options->engine == ENGINE_GDB ? "Leave one out."
                                                  : "It is the only engine for this processor.");
    if (options->capture.method == CAPTURE_COPY && !can->shows_in_proc)
        return fail(error, "--capture copy needs a local program for a processor that we know. "
                           "Leave it out.");
    if (options->slower_than && options->scope == CHOOSE_FILTER && !can->shows_in_proc)
        return fail(error, "--slower-than with --scope filter needs a local program for a "
                           "processor that we know. Leave --scope out.");
    if (options->capture.function_count && !can->sets_sites &&
        (needs_calls || options->scope == CHOOSE_BREAKPOINT))
        return fail(error, "%s needs calls, and those cannot be followed %s. Leave it out.",
                    needs_calls ? needs_calls : "--scope breakpoint",
                    can->pauses_all ? "in all-stop mode" : "on this processor");
    return true;
}

/* A program that we have started can wait for its symbols, so that no call is missed. One that we
 * have attached to has users of its own. */
static bool extend_holds(void *context)
{
    const struct toolkit *toolkit = context;
    if (toolkit->may_hold_for_symbols)
        engine_extend_holds(toolkit->engine);
    return toolkit->may_hold_for_symbols;
}

bool toolkit_init(struct toolkit *toolkit, const struct record_options *options,
                  struct error *error)
{
    const struct capture_options *capture = &options->capture;
    struct gdb_progress progress = {extend_holds, toolkit};
    *toolkit = (struct toolkit){.may_hold_for_symbols = !is_attaching(options)};
    if (!gdb_check_version(capture->gdb.path, error) ||
        !(toolkit->engine = create_engine(options, error)) ||
        !check_abilities(&toolkit->engine->can, options, error))
        return false;
    struct gdb *controlling = engine_gdb(toolkit->engine, (struct thread_ref){0}, NULL);
    struct gdb *gdb = controlling ? controlling : gdb_start(&capture->gdb, error);
    if (!gdb)
        return false;
    AUTO_FREE char *debug_folders = gdb_debug_directories(gdb);
    toolkit->files = code_files_create(debug_folders);
    toolkit->finder =
        finder_create((struct finder_options){capture->functions, capture->function_count,
                                              &capture->gdb, progress},
                      toolkit->files, gdb, controlling != NULL);
    toolkit->reader = reader_create(toolkit->engine, &capture->gdb, progress);
    return !(capture_needs_reader(capture) || options->condition || options->label) ||
           reader_start(toolkit->reader, error);
}

void toolkit_deinit(struct toolkit *toolkit)
{
    reader_destroy(toolkit->reader);
    finder_destroy(toolkit->finder);
    engine_destroy(toolkit->engine);
    code_files_destroy(toolkit->files);
}
