#include "symbols/code_file.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/text.h"
#include "symbols/debug_file.h"
#include "symbols/image.h"
#include "symbols/split_debug.h"

enum { MOST_KEPT_OPEN = 400 };

struct code_files {
    struct code_file **files;
    size_t count, open_count;
    char *debug_folders;
};

/* A mapping whose file is being sought. */
struct search {
    pid_t tid;
    const struct mapping *mapping;
    const char *path; /* without " (deleted)" */
    struct code_file found;
    uint64_t bias;
};

const char *runtime_symbol_name(enum runtime_symbol symbol)
{
    static const char *const names[] = {[LOADER_HOOK] = "_dl_debug_state",
                                        [LOADER_STATE] = "_r_debug",
                                        [TLS_MODULE_FIELD] = "_thread_db_link_map_l_tls_modid",
                                        [POINTER_GUARD] = "__pointer_chk_guard",
                                        [STATIC_POINTER_GUARD] = "__pointer_chk_guard_local",
                                        [BEGIN_CATCH] = "__cxa_begin_catch",
                                        [THREAD_EXIT] = "pthread_exit",
                                        [PROCESS_EXIT] = "exit",
                                        [LONGJMP] = "longjmp",
                                        [BSD_LONGJMP] = "_longjmp",
                                        [SIGNAL_LONGJMP] = "siglongjmp",
                                        [CHECKED_LONGJMP] = "__longjmp_chk",
                                        [SIGNAL_ACTION] = "sigaction",
                                        [SIGNAL_MASK] = "pthread_sigmask",
                                        [ANY_SYSCALL] = "syscall",
                                        [READ_LOCK] = "pthread_rwlock_rdlock",
                                        [TIMED_READ_LOCK] = "pthread_rwlock_timedrdlock",
                                        [CLOCKED_READ_LOCK] = "pthread_rwlock_clockrdlock",
                                        [WRITE_LOCK] = "pthread_rwlock_wrlock",
                                        [TIMED_WRITE_LOCK] = "pthread_rwlock_timedwrlock",
                                        [CLOCKED_WRITE_LOCK] = "pthread_rwlock_clockwrlock",
                                        [GO_LEAVE_GOROUTINE] = "runtime.mcall",
                                        [GO_SYSTEM_STACK] = "runtime.systemstack.abi0",
                                        [GO_MORE_STACK] = "runtime.morestack.abi0",
                                        [GO_CALL_C] = "runtime.asmcgocall.abi0",
                                        [GO_MONOTONIC_CLOCK] = "runtime.nanotime1.abi0",
                                        [GO_WALL_CLOCK] = "runtime.walltime.abi0",
                                        [GO_BOTH_CLOCKS] = "time.now"};
    return names[symbol];
}

struct code_files *code_files_create(const char *debug_folders)
{
    struct code_files *files = xcalloc(1, sizeof *files);
    files->debug_folders = xstrdup(debug_folders);
    return files;
}

void code_files_destroy(struct code_files *files)
{
    if (!files)
        return;
    for (size_t i = 0; i < files->count; i++) {
        unwind_table_close(files->files[i]->unwind_table);
        close(files->files[i]->descriptor);
        elf_file_deinit(&files->files[i]->elf);
        map_deinit(&files->files[i]->sizeless.names);
        free(files->files[i]->sizeless.addresses);
        free(files->files[i]->lost_debug_file);
        free(files->files[i]->path);
        free(files->files[i]);
    }
    free(files->files);
    free(files->debug_folders);
    free(files);
}

static double time_of_change(int descriptor)
{
    struct stat status = {0};
    fstat(descriptor, &status);
    return status.st_mtim.tv_sec + status.st_mtim.tv_nsec / 1e9;
}

static bool has_signature(pid_t tid, const struct elf_file *elf, uint64_t bias)
{
    unsigned char bytes[sizeof elf->signature.bytes];
    size_t size = elf->signature.size;
    return proc_read_memory(tid, bias + elf->signature.address, bytes, size) == size &&
           memcmp(bytes, elf->signature.bytes, size) == 0;
}

/* One page of the file can belong to two segments, so each is tried. */
static bool find_bias(const struct elf_file *elf, struct search *search)
{
    const struct mapping *mapping = search->mapping;
    const uint64_t page = (uint64_t)getpagesize();
    for (size_t i = 0; i < elf->segment_count; i++) {
        const struct elf_segment *segment = &elf->segments[i];
        search->bias = mapping->start - mapping->offset + segment->offset - segment->address;
        if (segment->executable == mapping->executable &&
            mapping->offset >= segment->offset / page * page &&
            mapping->offset < segment->offset + segment->file_size &&
            has_signature(search->tid, elf, search->bias))
            return true;
    }
    return false;
}

static bool has_the_code(const struct search *search)
{
    const struct code_file *file = &search->found;
    char ours[64 << 10], theirs[sizeof ours];
    for (size_t i = 0; i < file->elf.segment_count; i++) {
        const struct elf_segment *segment = &file->elf.segments[i];
        for (uint64_t at = segment->address, size;
             segment->executable && at < segment->address + segment->size; at += size) {
            size = elf_read(&file->elf, file->descriptor, at, ours, sizeof ours);
            if (!size || proc_read_memory(search->tid, search->bias + at, theirs, size) != size ||
                memcmp(ours, theirs, size) != 0)
                return false;
        }
    }
    return true;
}

static bool is_mapped_inode(const struct search *search, int descriptor)
{
    struct stat status;
    return fstat(descriptor, &status) == 0 && status.st_ino == search->mapping->inode &&
           status.st_dev == search->mapping->device;
}

/* Takes over the descriptor. A debug file has the build id too, but no code. */
static bool try_file(struct search *search, int descriptor)
{
    struct code_file *file = &search->found;
    *file = (struct code_file){.descriptor = descriptor};
    if (descriptor >= 0 && elf_file_init(&file->elf, descriptor) && find_bias(&file->elf, search) &&
        (*file->elf.build_id || is_mapped_inode(search, descriptor) || has_the_code(search)))
        return true;
    elf_file_deinit(&file->elf);
    close(descriptor);
    return false;
}

static PRINTF(2, 3) bool try_path(struct search *search, const char *format, ...)
{
    AUTO_TEXT struct text path = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&path, format, arguments);
    va_end(arguments);
    return try_file(search, open_regular_file(text_string(&path)));
}

/* A memfd, or a deleted file, may still be open in the process. */
static bool try_its_descriptors(struct search *search)
{
    size_t count;
    AUTO_FREE int *descriptors = proc_numbers_in(search->tid, "fd", &count);
    for (size_t i = 0; i < count; i++) {
        AUTO_FREE char *link = xasprintf("/proc/%d/fd/%d", search->tid, descriptors[i]);
        struct stat status;
        if (stat(link, &status) == 0 && status.st_ino == search->mapping->inode &&
            try_path(search, "%s", link))
            return true;
    }
    return false;
}

/* An image's header tells of sections that the one in memory does not. */
static bool try_memory(const struct code_files *files, struct search *search, uint64_t header)
{
    struct code_file *file = &search->found;
    struct elf_file *elf = &file->elf;
    *file = (struct code_file){.descriptor =
                                   image_from_memory(search->tid, header, files->debug_folders)};
    if (file->descriptor >= 0 && elf_file_init(elf, file->descriptor)) {
        if (!*elf->build_id)
            proc_read_memory(search->tid, header, elf->signature.bytes, elf->signature.size);
        if (find_bias(elf, search))
            return true;
    }
    elf_file_deinit(elf);
    close(file->descriptor);
    return false;
}

/* The kernel gives the path as we would see it if we can reach it, and else as the process does. */
static bool find_file(const struct code_files *files, struct search *search, uint64_t header)
{
    const struct mapping *mapping = search->mapping;
    pid_t tid = search->tid;
    if (same_string(search->path, "[vdso]"))
        return try_file(search, image_of_range(tid, mapping->start, mapping->end));
    return try_path(search, "/proc/%d/map_files/%" PRIx64 "-%" PRIx64, tid, mapping->start,
                    mapping->end) ||
           try_path(search, "%s", search->path) ||
           try_path(search, "/proc/%d/root%s", tid, search->path) ||
           try_path(search, "/proc/%d/exe", tid) ||
           (header && (try_its_descriptors(search) || try_memory(files, search, header)));
}

static void close_unused(struct code_files *files)
{
    for (size_t i = 0; i < files->count; i++) {
        struct code_file *file = files->files[i];
        if (!file->users && file->descriptor >= 0) {
            unwind_table_close(file->unwind_table);
            close(file->descriptor);
            file->unwind_table = NULL;
            file->descriptor = -1;
        }
    }
    files->open_count = 0;
}

/* GDB fails on each function whose part of the debug info is missing, and does not fall back on
 * the symbols. */
static void hide_unusable_debug_info(const struct code_files *files, struct code_file *file)
{
    if (!file->elf.may_have_split_debug_info ||
        !(file->lost_debug_file =
              split_debug_find_loss(file->descriptor, file->path, files->debug_folders)))
        return;
    int copy = split_debug_copy_without(file->descriptor);
    if (copy < 0)
        return;
    close(file->descriptor);
    elf_file_deinit(&file->elf);
    elf_file_init(&file->elf, file->descriptor = copy);
}

const struct code_file *code_files_with_lost_debug_file(const struct code_files *files)
{
    for (size_t i = 0; i < files->count; i++)
        if (files->files[i]->lost_debug_file)
            return files->files[i];
    return NULL;
}

static struct code_file *keep(struct code_files *files, struct code_file file, const char *path)
{
    if (++files->open_count > MOST_KEPT_OPEN)
        close_unused(files);
    struct code_file *kept = *APPEND(files->files, files->count) = xcalloc(1, sizeof file);
    *kept = file;
    kept->all = files;
    kept->path = xstrdup(path);
    hide_unusable_debug_info(files, kept);
    kept->changed = time_of_change(kept->descriptor);
    return kept;
}

struct code_file *code_files_identify(struct code_files *files, pid_t tid,
                                      const struct mapping *mapping, uint64_t header,
                                      uint64_t *bias)
{
    static const char deleted[] = " (deleted)";
    AUTO_FREE char *path =
        xstrndup(mapping->path,
                 strlen(mapping->path) - (ends_with(mapping->path, deleted) ? strlen(deleted) : 0));
    struct search search = {tid, mapping, path};
    struct code_file *file = NULL;
    for (size_t i = files->count; !file && i-- > 0;) {
        struct code_file *known = files->files[i];
        if (known->inode == mapping->inode && known->device == mapping->device &&
            known->descriptor >= 0 && same_string(known->path, path) &&
            find_bias(&known->elf, &search) &&
            (*known->elf.build_id || known->changed == time_of_change(known->descriptor)))
            file = known;
    }
    if (!file && find_file(files, &search, header)) {
        file = keep(files, search.found, path);
        file->device = mapping->device;
        file->inode = mapping->inode;
    }
    *bias = search.bias;
    return file;
}

struct code_file *code_files_name(struct code_files *files, const char *path, bool is_here)
{
    for (size_t i = 0; i < files->count; i++)
        if (same_string(files->files[i]->path, path))
            return files->files[i];
    struct code_file file = {.descriptor = is_here ? open_regular_file(path) : -1};
    elf_file_init(&file.elf, file.descriptor);
    return keep(files, file, path);
}

int code_files_open_debug_file(const struct code_files *files, const struct code_file *file)
{
    return file->elf.has_debug_info ? -1
                                    : debug_file_open(&file->elf, file->path, files->debug_folders);
}

static void note_runtime_symbol(void *context, const struct elf_symbol *symbol)
{
    struct code_file *file = context;
    for (enum runtime_symbol i = 0; i < RUNTIME_SYMBOL_COUNT; i++)
        if (*symbol->name == *runtime_symbol_name(i) &&
            same_string(symbol->name, runtime_symbol_name(i)) &&
            symbol->is_code == (i < LOADER_STATE || i > STATIC_POINTER_GUARD))
            file->runtime_symbols[i] =
                (struct address_range){symbol->address, symbol->address + symbol->size};
}

uint64_t code_file_runtime_symbol(struct code_file *file, enum runtime_symbol symbol)
{
    if (!file->knows_runtime_symbols)
        elf_each_symbol(file->descriptor, note_runtime_symbol, file);
    file->knows_runtime_symbols = true;
    return file->runtime_symbols[symbol].start;
}

bool code_file_runtime_symbol_holds(struct code_file *file, enum runtime_symbol symbol,
                                    uint64_t address)
{
    return address >= code_file_runtime_symbol(file, symbol) &&
           address < file->runtime_symbols[symbol].end;
}

/* libdw reads all of a file's debug info for the sake of any, so it gets only one that has frames.
 */
static int open_debug_frames(const struct code_file *file)
{
    if (file->elf.has_debug_frames)
        return fcntl(file->descriptor, F_DUPFD_CLOEXEC, 0);
    int debug_file = code_files_open_debug_file(file->all, file);
    struct elf_file twin;
    elf_file_init(&twin, debug_file);
    bool has_frames = twin.has_debug_frames;
    elf_file_deinit(&twin);
    if (!has_frames)
        close(debug_file);
    return has_frames ? debug_file : -1;
}

struct unwind_table *code_file_unwind_table(struct code_file *file)
{
    if (!file->unwind_table)
        file->unwind_table = unwind_table_open(file->descriptor, open_debug_frames(file));
    return file->unwind_table;
}

static void note_if_around(void *context, const struct elf_symbol *symbol)
{
    struct address_range *range = context;
    if (range->start == range->end && symbol->is_code &&
        range->start - symbol->address < symbol->size)
        *range = (struct address_range){symbol->address, symbol->address + symbol->size};
}

/* A static program has no index to its tables. */
struct address_range code_file_function_around(const struct code_file *file, uint64_t address)
{
    struct address_range range = elf_function_around(&file->elf, file->descriptor, address);
    if (range.start == range.end && elf_segment_at(&file->elf, address))
        elf_each_symbol(file->descriptor, note_if_around, &range);
    return range;
}

static size_t read_code(void *context, uint64_t address, unsigned char *bytes, size_t size)
{
    const struct code_file *file = context;
    return elf_read(&file->elf, file->descriptor, address, bytes, size);
}

struct frame_sources code_file_sources(const struct code_file *file)
{
    return (struct frame_sources){architecture_for(file->elf.machine, file->elf.word_size),
                                  read_code, .context = (void *)file};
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
