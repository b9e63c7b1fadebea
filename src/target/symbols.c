#include "gdb/symbols.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/spelling.h"
#include "base/text.h"
#include "gdb/breakpoints.h"
#include "linux/elf_file.h"
#include "linux/proc.h"
#include "target/state.h"

static void use_debug_files(struct target *target, bool use)
{
    char **saved = &target->search.debug_directory;
    gdb_use_debuginfod(target->gdb, use);
    if (use && *saved) {
        free(gdb_swap_debug_directory(target->gdb, *saved));
        free(*saved);
        *saved = NULL;
    } else if (!use && !*saved) {
        *saved = gdb_swap_debug_directory(target->gdb, "");
    }
}

/* Until its exec, the child is a copy of ourselves, whose symbols are of no use. */
void symbols_before_attach(struct target *target)
{
    gdb_use_library_symbols(target->gdb, false);
    gdb_stop_at_libraries(target->gdb, false);
    use_debug_files(target, false);
}

void symbols_before_exec(struct target *target)
{
    use_debug_files(target, target->options->function_count || target->options->needs_all_symbols);
}

static void examine_file(struct target *target, const char *path)
{
    struct stat *status = &target->search.file;
    target->search.setuid =
        stat(path, status) == 0 && (((status->st_mode & S_ISUID) && status->st_uid != getuid()) ||
                                    ((status->st_mode & S_ISGID) && status->st_gid != getgid()));
    int file = open(path, O_RDONLY | O_CLOEXEC);
    struct elf_file elf;
    bool known = elf_file_init(&elf, file);
    target->arch = known ? architecture_for(elf.machine, elf.word_size) : NULL;
    target->word_size = known ? elf.word_size : sizeof(void *);
    target->search.stripped = known && !elf.has_symbol_table;
    free(target->search.program);
    target->search.program = realpath(path, NULL);
    elf_file_deinit(&elf);
    close(file);
}

void symbols_examine_executable(struct target *target, pid_t tid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", tid);
    examine_file(target, link);
}

char *symbols_setuid_program(const struct target *target)
{
    return target->search.setuid && target->search.program ? xstrdup(target->search.program) : NULL;
}

void symbols_note_bound(struct target *target, int breakpoint)
{
    for (size_t i = 0; i < target->options->function_count; i++)
        target->functions[i].found |= target->functions[i].entry == breakpoint;
}

static bool needs_advice(const struct target *target, size_t function)
{
    const struct sought_function *sought = &target->functions[function];
    /* Among children, most programs are shells and tools that were never meant to have it. */
    if (target->options->follows_children)
        return !sought->found && !target->search.stripped &&
               !(sought->advice && starts_with(sought->advice, "Did you mean"));
    return !sought->found && !sought->advice;
}

void symbols_set_breakpoints(struct target *target)
{
    const struct target_options *options = target->options;
    target->search.missing = false;
    target->search.program_start_breakpoint = 0;
    for (size_t i = 0; i < options->function_count; i++) {
        struct gdb_function_breakpoint entry =
            gdb_break_at_function(target->gdb, &options->functions[i],
                                  options->track_calls && !target->calls.stopped && target->arch &&
                                      !target_stops_all_threads(target));
        target->functions[i].entry = entry.number;
        target->functions[i].found |= entry.bound;
        target->search.missing |= !entry.bound;
    }
    if (options->follows_children && !target->search.missing)
        *options->are_in_an_executable = true;
}

void symbols_read_libraries(struct target *target, pid_t tid, bool libraries_are_loaded)
{
    bool missing = target->search.missing, unexplained = false;
    bool reads_in_place = target->options->needs_all_symbols || !target->arch;
    gdb_stop_at_libraries(target->gdb, missing && expressions_use_registers(target));
    /* The C library's debug file would hold up every shell and tool among the children. */
    bool is_elsewhere = target->options->follows_children && *target->options->are_in_an_executable;
    use_debug_files(target, (missing && !is_elsewhere) || reads_in_place);
    gdb_use_library_symbols(target->gdb, missing || reads_in_place);
    if (missing || reads_in_place)
        gdb_read_library_symbols(target->gdb);
    uint64_t vdso = proc_auxiliary(tid, target->word_size, AT_SYSINFO_EHDR);
    if (reads_in_place && vdso)
        gdb_read_vdso_symbols(target->gdb, vdso);
    expressions_watch_entries(target);
    for (size_t i = 0; missing && i < target->options->function_count; i++) {
        size_t count;
        free(gdb_breakpoint_addresses(target->gdb, target->functions[i].entry, &count));
        target->functions[i].found |= count > 0;
        unexplained |= needs_advice(target, i);
    }
    /* A static program starts right where it stands. */
    if (unexplained && !libraries_are_loaded && proc_auxiliary(tid, target->word_size, AT_BASE))
        target->search.program_start_breakpoint =
            gdb_break_at_address(target->gdb, proc_auxiliary(tid, target->word_size, AT_ENTRY), 0);
    else if (unexplained)
        symbols_at_program_start(target);
}

static bool is_same_file(const char *a, const char *b)
{
    struct stat first, second;
    return a && stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

void symbols_before_attaching_to(struct target *target, pid_t tid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", tid);
    AUTO_FREE char *root = xasprintf("/proc/%d/root", tid);
    AUTO_FREE char *mounts = xasprintf("/proc/%d/ns/mnt", tid);
    struct stat last = target->search.file;
    symbols_examine_executable(target, tid);
    gdb_set_root(target->gdb,
                 is_same_file("/", root) && is_same_file("/proc/self/ns/mnt", mounts) ? "/" : root);
    if (last.st_ino == target->search.file.st_ino && last.st_dev == target->search.file.st_dev &&
        last.st_mtime == target->search.file.st_mtime) {
        symbols_before_attach(target);
        return;
    }
    symbols_before_exec(target);
    /* The link leads to an executable that was deleted or replaced, but not to its debug files. */
    gdb_read_executable(target->gdb,
                        is_same_file(target->search.program, link) ? target->search.program : link);
    for (size_t i = 0; i < target->options->function_count; i++)
        gdb_resolve_function(target->gdb, &target->options->functions[i], NULL, NULL);
    symbols_before_attach(target);
}

bool symbols_before_connecting(struct target *target, const char *program)
{
    const char *root = target->options->sysroot;
    examine_file(target, program);
    gdb_use_library_symbols(target->gdb, true);
    gdb_set_root(target->gdb, root ? root : "target:");
    return gdb_read_executable(target->gdb, program);
}

static void consider_name(void *suggestions, const char *function)
{
    AUTO_FREE char *bare = xstrndup(function, strcspn(function, "(<[@."));
    suggestions_consider(suggestions, bare);
}

static char *make_advice(struct target *target, const struct function_spec *function)
{
    const char *program = target->search.program ? target->search.program : "the program";
    if (function_spec_is_probe(function))
        return xasprintf("`readelf -n %s` lists its probes.", program);
    if (function_spec_is_line(function))
        return xstrdup("Check the file's name and length, and build with -g.");
    if (function->file &&
        gdb_resolve_function(target->gdb, &(struct function_spec){NULL, function->name}, NULL,
                             NULL))
        return xasprintf(
            "There is a function %s, but no debug info puts it in %s. Check the file's "
            "name, build with -g, or give the function's name alone.",
            function->name, function->file);

    const char *unqualified = strrchr(function->name, ':');
    struct suggestions close = {.typed = function->name};
    gdb_list_similar_functions(target->gdb, unqualified ? unqualified + 1 : function->name,
                               consider_name, &close);
    AUTO_FREE char *question = suggestions_finish(&close);
    if (target->search.stripped)
        return xasprintf("%s is stripped of its symbols: build it with -g and without -s, install "
                         "its debug symbols, or leave out -f.%s",
                         program, question);
    if (*question)
        return xstrdup(question + 1);
    return xasprintf("Check the name against `nm -C %s`; without -g, a function that was inlined "
                     "leaves no trace.",
                     program);
}

void symbols_at_program_start(struct target *target)
{
    struct function_search *search = &target->search;
    gdb_delete_breakpoint(target->gdb, search->program_start_breakpoint);
    search->program_start_breakpoint = 0;
    for (size_t i = 0; i < target->options->function_count; i++) {
        if (needs_advice(target, i)) {
            free(target->functions[i].advice);
            target->functions[i].advice = make_advice(target, &target->options->functions[i]);
            target_emit(target, TARGET_FUNCTION_UNKNOWN, target->launch.pid, 0, 0)->function = i;
        }
    }
}

bool target_function_was_found(const struct target *target, size_t function)
{
    return target->functions[function].found;
}

const char *target_function_advice(const struct target *target, size_t function)
{
    const char *advice = target->functions[function].advice;
    return advice;
}
