#include "capture/unwinder.h"

#include <elfutils/libdwfl.h>
#include <stdlib.h>

struct unwinder {
    struct layout *layout;
    const struct code_files *files;
    Dwfl *dwfl;
    const struct snapshot *snapshot;
    struct unwound_frame *frames;
    size_t count, most;
};

enum { ONLY_THREAD = 1 };

static const struct code_file *file_at(void **user_data, Dwarf_Addr base)
{
    const struct layout *layout = ((struct unwinder *)*user_data)->layout;
    for (size_t i = 0; i < layout->count; i++)
        if (layout->loaded[i].end > base)
            return layout->loaded[i].file;
    return NULL;
}

static int find_elf(Dwfl_Module *module, void **user_data, const char *name, Dwarf_Addr base,
                    char **file_name, Elf **elf)
{
    (void)module, (void)name, (void)file_name;
    *elf = elf_begin(file_at(user_data, base)->descriptor, ELF_C_READ_MMAP, NULL);
    return -1;
}

/* An executable's unwind tables may be in its debug file alone. A library's are not worth reading
 * all its debug info for. */
static int find_debug_info(Dwfl_Module *module, void **user_data, const char *name, Dwarf_Addr base,
                           const char *file_name, const char *link, GElf_Word checksum,
                           char **debug_file_name)
{
    (void)module, (void)name, (void)file_name, (void)link, (void)checksum, (void)debug_file_name;
    const struct unwinder *unwinder = *user_data;
    const struct code_file *file = file_at(user_data, base);
    return file == unwinder->layout->executable ? code_files_open_debug_file(unwinder->files, file)
                                                : -1;
}

static pid_t next_thread(Dwfl *dwfl, void *context, void **thread)
{
    (void)dwfl;
    bool is_first = !*thread;
    *thread = context;
    return is_first ? ONLY_THREAD : 0;
}

static bool read_memory(Dwfl *dwfl, Dwarf_Addr address, Dwarf_Word *word, void *context)
{
    (void)dwfl;
    return snapshot_read_word(((struct unwinder *)context)->snapshot, address, word);
}

static bool set_registers(Dwfl_Thread *thread, void *context)
{
    const struct snapshot *snapshot = ((struct unwinder *)context)->snapshot;
    const struct architecture *arch = snapshot->arch;
    Dwarf_Word registers[MAX_REGISTERS];
    for (size_t i = 0; i < arch->dwarf_register_count; i++)
        registers[i] = snapshot->registers.general[arch->dwarf_registers[i]];
    dwfl_thread_state_register_pc(thread, snapshot->registers.general[arch->pc]);
    return dwfl_thread_state_registers(thread, 0, arch->dwarf_register_count, registers);
}

struct unwinder *unwinder_create(struct layout *layout, const struct code_files *files)
{
    static const Dwfl_Callbacks finding = {find_elf, find_debug_info};
    static const Dwfl_Thread_Callbacks reading = {next_thread, .memory_read = read_memory,
                                                  .set_initial_registers = set_registers};
    struct unwinder *unwinder = xcalloc(1, sizeof *unwinder);
    *unwinder = (struct unwinder){layout_retain(layout), files, allocated(dwfl_begin(&finding))};
    for (const struct loaded_file *it = layout->loaded; it < layout->loaded + layout->count; it++) {
        /* libdw takes the bias from the first segment's address, rounded down to its alignment. */
        const struct elf_segment *first = it->file->elf.segments;
        uint64_t start = it->bias + (first->address & -(first->alignment ? first->alignment : 1));
        void **user_data = NULL;
        if (dwfl_module_info(dwfl_report_module(unwinder->dwfl, it->file->path, start, it->end),
                             &user_data, NULL, NULL, NULL, NULL, NULL, NULL))
            *user_data = unwinder;
    }
    dwfl_report_end(unwinder->dwfl, NULL, NULL);
    dwfl_attach_state(unwinder->dwfl, NULL, ONLY_THREAD, &reading, unwinder);
    return unwinder;
}

void unwinder_destroy(struct unwinder *unwinder)
{
    if (!unwinder)
        return;
    dwfl_end(unwinder->dwfl);
    layout_release(unwinder->layout);
    free(unwinder);
}

static int add_frame(Dwfl_Frame *frame, void *context)
{
    struct unwinder *unwinder = context;
    Dwarf_Addr address;
    bool is_interrupted;
    if (unwinder->count == unwinder->most || !dwfl_frame_pc(frame, &address, &is_interrupted))
        return DWARF_CB_ABORT;
    unwinder->frames[unwinder->count++] = (struct unwound_frame){address, !is_interrupted};
    return DWARF_CB_OK;
}

size_t unwinder_walk(struct unwinder *unwinder, const struct snapshot *snapshot,
                     struct unwound_frame frames[], size_t most)
{
    unwinder->snapshot = snapshot;
    unwinder->frames = frames;
    unwinder->count = 0;
    unwinder->most = most;
    dwfl_getthread_frames(unwinder->dwfl, ONLY_THREAD, add_frame, unwinder);
    return unwinder->count;
}
