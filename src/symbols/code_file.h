/* The executables and libraries that a recording meets. A file is used only if it is the one that
 * is mapped, by its build id or else by its bytes; where none is, an image from memory takes its
 * place.
 */
#pragma once

#include "base/map.h"
#include "linux/frame_code.h"
#include "linux/proc.h"
#include "symbols/elf_file.h"
#include "symbols/unwind_table.h"

/* What we look for in the loader and the language runtimes. */
enum runtime_symbol {
    LOADER_HOOK,
    LOADER_STATE, /* this and the next three are data */
    TLS_MODULE_FIELD,
    POINTER_GUARD,
    STATIC_POINTER_GUARD,
    BEGIN_CATCH,
    THREAD_EXIT,
    PROCESS_EXIT,
    LONGJMP,
    BSD_LONGJMP,
    SIGNAL_LONGJMP,
    CHECKED_LONGJMP,
    SIGNAL_ACTION,
    SIGNAL_MASK,
    ANY_SYSCALL,
    READ_LOCK,
    TIMED_READ_LOCK,
    CLOCKED_READ_LOCK,
    WRITE_LOCK,
    TIMED_WRITE_LOCK,
    CLOCKED_WRITE_LOCK,
    GO_LEAVE_GOROUTINE, /* this and the rest move the thread to its system stack */
    GO_SYSTEM_STACK,
    GO_MORE_STACK,
    GO_CALL_C,
    GO_MONOTONIC_CLOCK,
    GO_WALL_CLOCK,
    GO_BOTH_CLOCKS,
    RUNTIME_SYMBOL_COUNT,
};
const char *runtime_symbol_name(enum runtime_symbol symbol);

struct code_files;

struct code_file {
    char *path; /* as it was mapped; or "[vdso]" */
    uint64_t device, inode;
    int descriptor; /* held open while it has users, so that the file outlives a deletion */
    unsigned users;
    struct elf_file elf;
    double changed;        /* when the file last was */
    char *lost_debug_file; /* for want of which we read it as one without debug info; or NULL */
    bool knows_runtime_symbols;
    struct address_range runtime_symbols[RUNTIME_SYMBOL_COUNT];
    const struct code_files *all;
    struct unwind_table *unwind_table;
    struct sizeless_symbols {
        bool are_read;
        struct map names;
        uint64_t *addresses;
        size_t count;
    } sizeless;
};

/* `debug_folders` are joined by colons. */
struct code_files *code_files_create(const char *debug_folders);
void code_files_destroy(struct code_files *files);

/* The file of a mapping, and its bias; or NULL. `header` is where its first page is mapped, or 0.
 */
struct code_file *code_files_identify(struct code_files *files, pid_t tid,
                                      const struct mapping *mapping, uint64_t header,
                                      uint64_t *bias);
/* For a program that runs elsewhere. The file need not be here. */
struct code_file *code_files_name(struct code_files *files, const char *path, bool is_here);

/* The first that has a lost_debug_file, or NULL. */
const struct code_file *code_files_with_lost_debug_file(const struct code_files *files);

/* A descriptor for the caller to close, or -1. */
int code_files_open_debug_file(const struct code_files *files, const struct code_file *file);

/* Its address in the file, or 0. */
uint64_t code_file_runtime_symbol(struct code_file *file, enum runtime_symbol symbol);
bool code_file_runtime_symbol_holds(struct code_file *file, enum runtime_symbol symbol,
                                    uint64_t address);
struct unwind_table *code_file_unwind_table(struct code_file *file);
/* By the unwind tables or else by the symbols; empty if neither has one there. */
struct address_range code_file_function_around(const struct code_file *file, uint64_t address);
/* For reading its instructions, by its own addresses. The architecture may be NULL. */
struct frame_sources code_file_sources(const struct code_file *file);
/* A path by which GDB can open the file. The caller frees it. */
char *code_file_reachable_path(const struct code_file *file);
