#include "symbols/layout.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/arena.h"
#include "base/text.h"
#include "gdb/symbols.h"

struct survey {
    struct code_files *files;
    struct layout *layout;
    pid_t tid;
    struct mapping *mappings; /* of files, and of code */
    size_t count;
    struct arena paths;
};

static bool has_file(const struct mapping *mapping)
{
    return *mapping->path == '/' || same_string(mapping->path, "[vdso]");
}

static void collect(void *context, const struct mapping *mapping)
{
    struct survey *survey = context;
    survey->layout->lowest_address = MIN(survey->layout->lowest_address, mapping->start);
    if (same_string(mapping->path, "[stack]"))
        survey->layout->main_stack_top = mapping->end;
    if (!mapping->executable && !has_file(mapping))
        return;
    struct mapping *kept = APPEND(survey->mappings, survey->count);
    *kept = *mapping;
    kept->path = arena_string(&survey->paths, mapping->path, strlen(mapping->path));
}

static void add_module(struct layout *layout, struct loaded_file loaded)
{
    *APPEND(layout->loaded, layout->count) = loaded;
    loaded.file->users++;
}

/* 0 if the nearest belongs to a module: node maps a part of its own code a second time. */
static uint64_t header_of(const struct survey *survey, size_t index)
{
    const struct mapping *mapping = &survey->mappings[index];
    for (size_t i = index + 1; i-- > 0;)
        if (survey->mappings[i].inode == mapping->inode &&
            survey->mappings[i].device == mapping->device && !survey->mappings[i].offset)
            return layout_find(survey->layout, survey->mappings[i].start)
                       ? 0
                       : survey->mappings[i].start;
    return 0;
}

/* Adds the module that the mapping at `index` is a part of, if `code` is its code. */
static bool try_mapping(struct survey *survey, size_t index, const struct mapping *code)
{
    const struct mapping *mapping = &survey->mappings[index];
    if (index >= survey->count || !has_file(mapping) || layout_find(survey->layout, mapping->start))
        return false;
    uint64_t bias;
    struct code_file *file =
        code_files_identify(survey->files, survey->tid, mapping, header_of(survey, index), &bias);
    for (size_t i = 0; file && i < file->elf.segment_count; i++) {
        const struct elf_segment *segment = &file->elf.segments[i];
        if (segment->executable && bias + segment->address < code->end &&
            code->start < bias + segment->address + segment->size) {
            add_module(survey->layout, (struct loaded_file){file, bias, bias + file->elf.start,
                                                            bias + file->elf.end});
            return true;
        }
    }
    return false;
}

/* A program may have copied its code onto other pages, and only its neighbours name the file. */
static void identify(struct survey *survey, size_t index)
{
    const struct mapping *code = &survey->mappings[index];
    if (layout_find(survey->layout, code->start) || layout_find(survey->layout, code->end - 1) ||
        try_mapping(survey, index, code))
        return;
    if (index > 0 && code[-1].end == code->start && try_mapping(survey, index - 1, code))
        return;
    if (index + 1 < survey->count && code[1].start == code->end)
        try_mapping(survey, index + 1, code);
}

/* The C library has an interpreter too, but also a name. */
static struct code_file *find_executable(const struct layout *layout, pid_t tid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", tid);
    char path[PATH_MAX] = "";
    struct code_file *started = NULL, *program = NULL;
    if (readlink(link, path, sizeof path - 1) < 0)
        return NULL;
    for (size_t i = 0; i < layout->count; i++) {
        struct code_file *file = layout->loaded[i].file;
        const char *rest = starts_with(path, file->path) ? path + strlen(file->path) : "?";
        if (!*rest || same_string(rest, " (deleted)"))
            started = file;
        else if (file->elf.has_interpreter && !file->elf.has_soname)
            program = file;
    }
    bool is_loader = started && started->elf.has_soname && !started->elf.has_interpreter;
    return program && (is_loader || !started) ? program : started;
}

struct layout *layout_read(struct code_files *files, pid_t tid)
{
    struct survey survey = {files, xcalloc(1, sizeof *survey.layout), tid};
    survey.layout->lowest_address = proc_stat_number(tid, STAT_HEAP_START);
    proc_each_mapping(tid, collect, &survey);
    for (size_t i = 0; i < survey.count; i++)
        if (survey.mappings[i].executable)
            identify(&survey, i);
    survey.layout->executable = find_executable(survey.layout, tid);
    free(survey.mappings);
    arena_deinit(&survey.paths);
    return layout_retain(survey.layout);
}

static void add_named_library(void *context, const char *path, uint64_t start, uint64_t end)
{
    struct survey *survey = context;
    add_module(survey->layout, (struct loaded_file){code_files_name(survey->files, path, false),
                                                    start, start, end});
}

static int by_address(const void *a, const void *b)
{
    return COMPARE(((const struct loaded_file *)a)->start, ((const struct loaded_file *)b)->start);
}

struct layout *layout_ask_gdb(struct code_files *files, struct gdb *gdb, const char *program)
{
    struct layout *layout = xcalloc(1, sizeof *layout);
    *layout = (struct layout){.executable = code_files_name(files, program, true),
                              .has_only_names = true};
    gdb_list_libraries(gdb, add_named_library, &(struct survey){files, layout});
    array_sort(layout->loaded, layout->count, sizeof *layout->loaded, by_address);
    return layout_retain(layout);
}

struct layout *layout_retain(struct layout *layout)
{
    if (layout)
        layout->references++;
    return layout;
}

void layout_release(struct layout *layout)
{
    if (!layout || --layout->references)
        return;
    for (size_t i = 0; i < layout->count; i++)
        layout->loaded[i].file->users--;
    free(layout->loaded);
    free(layout);
}

bool layout_equals(const struct layout *a, const struct layout *b)
{
    return a->count == b->count && a->executable == b->executable &&
           (!a->count || memcmp(a->loaded, b->loaded, a->count * sizeof *a->loaded) == 0);
}

bool layout_is_intact(const struct layout *layout, pid_t tid)
{
    enum { SIZE = sizeof layout->loaded->file->elf.signature.bytes };
    AUTO_FREE struct memory_piece *pieces = xcalloc(layout->count, sizeof *pieces);
    AUTO_FREE char *bytes = xcalloc(layout->count, SIZE);
    for (size_t i = 0; i < layout->count; i++) {
        const struct elf_file *elf = &layout->loaded[i].file->elf;
        pieces[i] = (struct memory_piece){layout->loaded[i].bias + elf->signature.address,
                                          elf->signature.size, bytes + i * SIZE};
    }
    proc_read_pieces(tid, pieces, layout->count);
    for (size_t i = 0; i < layout->count; i++) {
        const struct elf_file *elf = &layout->loaded[i].file->elf;
        if (memcmp(pieces[i].bytes, elf->signature.bytes, elf->signature.size) != 0)
            return false;
    }
    return true;
}

bool loaded_file_overlaps(const struct loaded_file *loaded, uint64_t start, uint64_t end)
{
    if (end <= loaded->start || loaded->end <= start)
        return false;
    const struct elf_file *elf = &loaded->file->elf;
    const uint64_t page = (uint64_t)getpagesize();
    for (size_t i = 0; i < elf->segment_count; i++) {
        uint64_t first = loaded->bias + elf->segments[i].address;
        if (first / page * page < end && start < roundup(first + elf->segments[i].size, page))
            return true;
    }
    return !elf->segment_count;
}

bool loaded_files_overlap(const struct loaded_file *a, const struct loaded_file *b)
{
    return loaded_file_overlaps(a, b->start, b->end) && loaded_file_overlaps(b, a->start, a->end);
}

const struct loaded_file *layout_find(const struct layout *layout, uint64_t address)
{
    for (const struct loaded_file *it = layout->loaded;
         it < layout->loaded + layout->count && it->start <= address; it++)
        if (address < it->end &&
            (layout->has_only_names || loaded_file_overlaps(it, address, address + 1)))
            return it;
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

uint64_t layout_runtime_symbol(const struct layout *layout, enum runtime_symbol symbol)
{
    /* The loader lies above the libraries, and so is asked first. */
    for (size_t i = layout->count; i-- > 0;) {
        uint64_t address = code_file_runtime_symbol(layout->loaded[i].file, symbol);
        if (address)
            return layout->loaded[i].bias + address;
    }
    return 0;
}

size_t layout_read_file(const struct layout *layout, uint64_t address, void *bytes, size_t size)
{
    const struct loaded_file *loaded = layout_find(layout, address);
    return loaded ? elf_read(&loaded->file->elf, loaded->file->descriptor, address - loaded->bias,
                             bytes, size)
                  : 0;
}
