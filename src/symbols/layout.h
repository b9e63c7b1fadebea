/* Where the modules of a process lie at one moment. A layout is shared, and never changed. */
#pragma once

#include "gdb/gdb.h"
#include "symbols/code_file.h"

struct loaded_file {
    struct code_file *file;
    uint64_t bias, start, end;
};

/* The kernel leaves the room between a file's segments free, and on aarch64 the vdso lands there.
 */
bool loaded_file_overlaps(const struct loaded_file *loaded, uint64_t start, uint64_t end);
bool loaded_files_overlap(const struct loaded_file *a, const struct loaded_file *b);

struct layout {
    unsigned references;
    struct loaded_file *loaded; /* by address */
    size_t count;
    struct code_file *executable; /* also if it was started through its loader; or NULL */
    uint64_t main_stack_top;
    uint64_t lowest_address; /* that is mapped, or that the heap may come to have */
    bool has_only_names;     /* of its libraries; the executable then lies below them */
};

/* From the process's mappings. It is empty if the thread has gone. */
struct layout *layout_read(struct code_files *files, pid_t tid);
/* From a GDB that controls the program. */
struct layout *layout_ask_gdb(struct code_files *files, struct gdb *gdb, const char *program);
struct layout *layout_retain(struct layout *layout);
void layout_release(struct layout *layout);

bool layout_equals(const struct layout *a, const struct layout *b);
/* Whether each of its modules is still in its place. */
bool layout_is_intact(const struct layout *layout, pid_t tid);

const struct loaded_file *layout_find(const struct layout *layout, uint64_t address);
const struct loaded_file *layout_find_file(const struct layout *layout,
                                           const struct code_file *file);
const struct elf_segment *layout_segment_at(const struct layout *layout, uint64_t address);
/* Its address in the first module that has it, or 0. */
uint64_t layout_runtime_symbol(const struct layout *layout, enum runtime_symbol symbol);
/* What the module's file has for an address. Returns how much could be read. */
size_t layout_read_file(const struct layout *layout, uint64_t address, void *bytes, size_t size);
