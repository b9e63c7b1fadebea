/* The executable and libraries of a process, and where they lie in it. */
#pragma once

#include <sys/types.h>

#include "gdb/gdb.h"
#include "linux/elf_file.h"

struct code_file {
    char *path; /* or "[vdso]" */
    uint64_t inode;
    int descriptor; /* held open, so that the file outlives a deletion */
    struct elf_file elf;
    bool may_have_debug_info;
};

/* Every file met in a recording. Zeroed, it is empty. */
struct code_files {
    struct code_file **files;
    size_t count;
};
void code_files_deinit(struct code_files *files);

/* A path by which GDB can open the file. The caller frees it. */
char *code_file_reachable_path(const struct code_file *file);

struct loaded_file {
    const struct code_file *file;
    uint64_t bias, start, end;
};

/* One moment's address space. Shared, and never changed. */
struct layout {
    unsigned references;
    struct loaded_file *loaded; /* by address */
    size_t count;
    const struct code_file *executable;
    uint64_t main_stack_top;
    bool is_remote; /* so its files are only names, and the executable lies below the libraries */
};

struct layout *layout_create(struct code_files *files, pid_t tid);
struct layout *layout_create_remote(struct code_files *files, struct gdb *gdb, const char *program);
struct layout *layout_retain(struct layout *layout);
void layout_release(struct layout *layout);

const struct loaded_file *layout_find(const struct layout *layout, uint64_t address);
const struct loaded_file *layout_find_file(const struct layout *layout,
                                           const struct code_file *file);
const struct elf_segment *layout_segment_at(const struct layout *layout, uint64_t address);
