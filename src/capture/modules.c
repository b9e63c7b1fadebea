#include "capture/modules.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "gdb/symbols.h"
#include "linux/proc.h"

void code_files_deinit(struct code_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        close(files->files[i]->descriptor);
        elf_file_deinit(&files->files[i]->elf);
        free(files->files[i]->path);
        free(files->files[i]);
    }
    free(files->files);
    *files = (struct code_files){0};
}

char *code_file_reachable_path(const struct code_file *file)
{
    /* Debug files and pretty-printers are found by the real path, so prefer that. */
    struct stat named, held;
    if (stat(file->path, &named) == 0 && fstat(file->descriptor, &held) == 0 &&
        named.st_ino == held.st_ino && named.st_dev == held.st_dev)
        return xstrdup(file->path);
    return xasprintf("/proc/%d/fd/%d", getpid(), file->descriptor);
}

struct survey {
    struct code_files *files;
    struct layout *layout;
    pid_t tid;
    char *executable_path;
};

static int copy_vdso(pid_t tid, const struct mapping *mapping)
{
    size_t size = mapping->end - mapping->start;
    AUTO_FREE char *bytes = xcalloc(size, 1);
    int file = memfd_create("vdso", MFD_CLOEXEC);
    if (write(file, bytes, proc_read_memory(tid, mapping->start, bytes, size)) == (ssize_t)size)
        return file;
    close(file);
    return -1;
}

static int open_mapped_file(const struct survey *survey, const struct mapping *mapping)
{
    return (same_string(mapping->path, "[vdso]") ? copy_vdso : proc_open_mapped_file)(survey->tid,
                                                                                      mapping);
}

static const struct code_file *file_for(struct survey *survey, const struct mapping *mapping)
{
    static const char deleted[] = " (deleted)";
    size_t length =
        strlen(mapping->path) - (ends_with(mapping->path, deleted) ? strlen(deleted) : 0);
    AUTO_FREE char *path = xstrndup(mapping->path, length);
    /* A vDSO has no inode, but there is one for 32-bit programs, which lie low. */
    uint64_t inode = mapping->inode ? mapping->inode : mapping->start <= UINT32_MAX;
    struct code_files *files = survey->files;
    for (size_t i = 0; i < files->count; i++)
        if (files->files[i]->inode == inode && same_string(files->files[i]->path, path))
            return files->files[i];

    struct code_file file = {.inode = inode, .descriptor = open_mapped_file(survey, mapping)};
    if (!elf_file_init(&file.elf, file.descriptor)) {
        close(file.descriptor);
        return NULL;
    }
    file.path = xstrdup(path);
    const char *id = file.elf.build_id;
    AUTO_FREE char *debug_file =
        xasprintf("/usr/lib/debug/.build-id/%.2s/%s.debug", id, *id ? id + 2 : "");
    file.may_have_debug_info = file.elf.has_symbol_table || access(debug_file, F_OK) == 0;
    struct code_file *kept = *APPEND(files->files, files->count) = xcalloc(1, sizeof file);
    *kept = file;
    return kept;
}

static void visit(void *context, const struct mapping *mapping)
{
    struct survey *survey = context;
    struct layout *layout = survey->layout;
    if (same_string(mapping->path, "[stack]"))
        layout->main_stack_top = mapping->end;
    if (!mapping->executable || (*mapping->path != '/' && !same_string(mapping->path, "[vdso]")) ||
        (layout->count && mapping->start < layout->loaded[layout->count - 1].end))
        return;
    const struct code_file *file = file_for(survey, mapping);
    for (size_t i = 0; file && i < file->elf.segment_count; i++) {
        const struct elf_segment *segment = &file->elf.segments[i];
        if (segment->executable && mapping->offset < segment->offset + segment->file_size) {
            uint64_t bias = mapping->start - mapping->offset + segment->offset - segment->address;
            *APPEND(layout->loaded, layout->count) =
                (struct loaded_file){file, bias, bias + file->elf.start, bias + file->elf.end};
            if (same_string(mapping->path, survey->executable_path))
                layout->executable = file;
            return;
        }
    }
}

struct layout *layout_create(struct code_files *files, pid_t tid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", tid);
    char executable[4096] = "";
    if (readlink(link, executable, sizeof executable - 1) < 0)
        executable[0] = '\0';
    struct survey survey = {files, xcalloc(1, sizeof *survey.layout), tid, executable};
    proc_each_mapping(tid, visit, &survey);
    return layout_retain(survey.layout);
}

static const struct code_file *file_by_name(struct code_files *files, const char *path)
{
    for (size_t i = 0; i < files->count; i++)
        if (same_string(files->files[i]->path, path))
            return files->files[i];
    struct code_file *file = *APPEND(files->files, files->count) = xcalloc(1, sizeof *file);
    *file = (struct code_file){xstrdup(path), .descriptor = -1};
    return file;
}

static void add_remote_library(void *context, const char *path, uint64_t start, uint64_t end)
{
    struct survey *survey = context;
    *APPEND(survey->layout->loaded, survey->layout->count) =
        (struct loaded_file){file_by_name(survey->files, path), start, start, end};
}

static int by_address(const void *a, const void *b)
{
    return COMPARE(((const struct loaded_file *)a)->start, ((const struct loaded_file *)b)->start);
}

struct layout *layout_create_remote(struct code_files *files, struct gdb *gdb, const char *program)
{
    struct layout *layout = xcalloc(1, sizeof *layout);
    *layout = (struct layout){.executable = file_by_name(files, program), .is_remote = true};
    gdb_list_libraries(gdb, add_remote_library, &(struct survey){files, layout});
    array_sort(layout->loaded, layout->count, sizeof *layout->loaded, by_address);
    return layout_retain(layout);
}

struct layout *layout_retain(struct layout *layout)
{
    layout->references++;
    return layout;
}

void layout_release(struct layout *layout)
{
    if (layout && --layout->references == 0) {
        free(layout->loaded);
        free(layout);
    }
}

const struct loaded_file *layout_find(const struct layout *layout, uint64_t address)
{
    for (size_t low = 0, high = layout->count; low < high;) {
        size_t middle = (low + high) / 2;
        if (address < layout->loaded[middle].start)
            high = middle;
        else if (address >= layout->loaded[middle].end)
            low = middle + 1;
        else
            return &layout->loaded[middle];
    }
    return NULL;
}

const struct loaded_file *layout_find_file(const struct layout *layout,
                                           const struct code_file *file)
{
    for (size_t i = 0; i < layout->count; i++)
        if (layout->loaded[i].file == file)
            return &layout->loaded[i];
    return NULL;
}

const struct elf_segment *layout_segment_at(const struct layout *layout, uint64_t address)
{
    const struct loaded_file *loaded = layout_find(layout, address);
    return loaded ? elf_segment_at(&loaded->file->elf, address - loaded->bias) : NULL;
}
