#include "capture/thread_locals.h"

enum { MOST_LINKS = 100000 };

struct memory {
    pid_t tid;
    unsigned word_size;
};

static uint64_t word_at(struct memory memory, uint64_t address, int64_t index)
{
    uint64_t word = 0;
    proc_read_words(memory.tid, address + index * memory.word_size, memory.word_size, &word, 1);
    return word;
}

/* For debuggers, glibc describes the field that has the id by three numbers: the last is its
 * offset.
 */
static uint64_t module_id(struct memory memory, const struct layout *layout,
                          const struct loaded_file *loaded)
{
    enum { STATE_FIRST_LINK = 1, LINK_DYNAMIC = 2, LINK_NEXT = 3 };
    uint64_t state = layout_runtime_symbol(layout, LOADER_STATE);
    uint64_t field = layout_runtime_symbol(layout, TLS_MODULE_FIELD);
    uint64_t link = state && field ? word_at(memory, state, STATE_FIRST_LINK) : 0;
    for (int i = 0; link && i < MOST_LINKS; i++, link = word_at(memory, link, LINK_NEXT))
        if (word_at(memory, link, LINK_DYNAMIC) == loaded->bias + loaded->file->elf.dynamic.address)
            return word_at(memory, link + word_at((struct memory){memory.tid, 4}, field, 2), 0);
    return 0;
}

uint64_t thread_local_block(pid_t tid, uint64_t thread_pointer, const struct layout *layout,
                            const struct code_file *file)
{
    const struct loaded_file *loaded = layout_find_file(layout, file);
    const struct architecture *arch =
        loaded ? architecture_for(file->elf.machine, file->elf.word_size) : NULL;
    if (!arch || !thread_pointer)
        return 0;
    const struct elf_segment *segment = &file->elf.thread_local;
    if (file == layout->executable)
        return arch->executable_block(
            thread_pointer,
            (struct block_shape){segment->address, segment->size, segment->alignment});
    /* The control block leads to a vector of pairs, whose length stands before it. */
    struct memory memory = {tid, file->elf.word_size};
    uint64_t id = module_id(memory, layout, loaded),
             vector = word_at(memory, thread_pointer, arch->block_vector_word);
    uint64_t block =
        id && id <= word_at(memory, vector, -2) ? word_at(memory, vector, 2 * (int64_t)id) : 0;
    return block == UINT64_MAX || block == UINT32_MAX ? 0 : block;
}
