#include "gdb/symbols.h"

#include <elf.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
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
    use_debug_files(target, false);
}

void symbols_before_exec(struct target *target)
{
    use_debug_files(target, target->options->function || target->options->needs_all_symbols);
}

static void examine_executable(struct target *target)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", target->launch.pid);
    int file = open(link, O_RDONLY | O_CLOEXEC);
    struct elf_file elf;
    bool known = elf_file_init(&elf, file);
    target->arch = known ? architecture_for(elf.machine, elf.word_size) : NULL;
    target->word_size = known ? elf.word_size : sizeof(void *);
    target->search.stripped = known && !elf.has_symbol_table;
    free(target->search.program);
    target->search.program = realpath(link, NULL);
    elf_file_deinit(&elf);
    close(file);
}

void symbols_note_found(struct target *target)
{
    target->search.found = target->search.found_in_this_program = true;
}

void symbols_after_exec(struct target *target, const struct thread *thread)
{
    const struct target_options *options = target->options;
    struct function_search *search = &target->search;
    examine_executable(target);
    search->found_in_this_program = false;
    search->program_start_breakpoint = 0;
    if (options->function) {
        bool enabled = options->track_calls && !target->calls.stopped && target->arch;
        struct gdb_function_breakpoint entry =
            gdb_break_at_function(target->gdb, options->file, options->function, enabled);
        target->calls.entry = entry.number;
        if (entry.bound)
            symbols_note_found(target);
    }
    bool missing = options->function && !search->found_in_this_program;
    bool reads_in_place = options->needs_all_symbols || !target->arch;
    use_debug_files(target, missing || reads_in_place);
    gdb_use_library_symbols(target->gdb, missing || reads_in_place);
    if (missing || reads_in_place)
        gdb_read_library_symbols(target->gdb);
    uint64_t vdso = proc_auxiliary(thread->tid, target->word_size, AT_SYSINFO_EHDR);
    if (reads_in_place && vdso)
        gdb_read_vdso_symbols(target->gdb, vdso);
    if (!missing || search->found || search->advice)
        return;
    /* A static program starts right where it stands. */
    if (proc_auxiliary(thread->tid, target->word_size, AT_BASE))
        search->program_start_breakpoint = gdb_break_at_address(
            target->gdb, proc_auxiliary(thread->tid, target->word_size, AT_ENTRY), 0);
    else
        symbols_at_program_start(target);
}

static void consider_name(void *suggestions, const char *function)
{
    AUTO_FREE char *bare = xstrndup(function, strcspn(function, "(<[@."));
    suggestions_consider(suggestions, bare);
}

static void note_elsewhere(void *exists, const char *function)
{
    (void)function;
    *(bool *)exists = true;
}

static char *make_advice(struct target *target)
{
    const struct target_options *options = target->options;
    const char *program = target->search.program ? target->search.program : "the program";
    bool exists = false;
    if (options->file)
        gdb_resolve_function(target->gdb, NULL, options->function, note_elsewhere, &exists);
    if (exists)
        return xasprintf(
            "There is a function %s, but no debug info puts it in %s. Check the file's "
            "name, build with -g, or give the function's name alone.",
            options->function, options->file);

    const char *unqualified = strrchr(options->function, ':');
    struct suggestions close = {.typed = options->function};
    gdb_list_similar_functions(target->gdb, unqualified ? unqualified + 1 : options->function,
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
    if (search->found)
        return;
    search->advice = make_advice(target);
    target_emit(target, TARGET_FUNCTION_UNKNOWN, target->launch.pid, 0, 0);
}

bool target_function_was_found(const struct target *target)
{
    return target->search.found;
}

const char *target_function_advice(const struct target *target)
{
    return target->search.advice ? target->search.advice
                                 : "The program ended before its libraries were loaded.";
}
