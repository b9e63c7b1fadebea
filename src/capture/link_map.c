#include "capture/link_map.h"

#include <elf.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

/* Offsets in words: a program header, the dynamic section that it points to, and r_debug. */
enum { DYNAMIC = 8, DEBUG_STATE = 12, FIRST_ENTRY = 20, ENTRY_WORDS = 5, NAME_ROOM = 1024 };

struct link_map {
    unsigned word_size;
    uint64_t base;
    struct link {
        struct loaded_file loaded;
        bool
            is_listed; /* one that is not keeps its place, since GDB remembers entries by address */
    } * links;
    size_t count;
    struct text memory;
};

static void add_word(const struct link_map *map, struct text *text, uint64_t word)
{
    text_add(text, &word, map->word_size);
}

static void pad_to(struct link_map *map, size_t words)
{
    while (map->memory.length < words * map->word_size)
        text_add_char(&map->memory, '\0');
}

static uint64_t address_of_word(const struct link_map *map, size_t word)
{
    return map->base + word * map->word_size;
}

/* Entry 0 is the executable's, and entry N that of link N-1. */
static uint64_t address_of_entry(const struct link_map *map, size_t entry)
{
    return address_of_word(map, FIRST_ENTRY + entry * ENTRY_WORDS);
}

static void add_head(struct link_map *map)
{
    uint64_t dynamic = address_of_word(map, DYNAMIC), size = 4 * map->word_size;
    if (map->word_size == sizeof(uint64_t))
        text_add(&map->memory, &(Elf64_Phdr){PT_DYNAMIC, .p_vaddr = dynamic, .p_memsz = size},
                 sizeof(Elf64_Phdr));
    else
        text_add(&map->memory, &(Elf32_Phdr){PT_DYNAMIC, .p_vaddr = dynamic, .p_memsz = size},
                 sizeof(Elf32_Phdr));
    pad_to(map, DYNAMIC);
    add_word(map, &map->memory, DT_DEBUG);
    add_word(map, &map->memory, address_of_word(map, DEBUG_STATE));
    pad_to(map, DEBUG_STATE);
    add_word(map, &map->memory, 1); /* the version */
    add_word(map, &map->memory, address_of_entry(map, 0));
    pad_to(map, FIRST_ENTRY);
}

static void build(struct link_map *map)
{
    AUTO_TEXT struct text names = {0};
    uint64_t previous = 0, names_start = address_of_entry(map, map->count + 1);
    text_truncate(&map->memory, 0);
    add_head(map);
    for (size_t entry = 0; entry <= map->count; entry++) {
        const struct link *link = entry ? &map->links[entry - 1] : NULL;
        size_t next = entry;
        while (next < map->count && !map->links[next].is_listed)
            next++;
        uint64_t bias = link ? link->loaded.bias : 0;
        uint64_t words[ENTRY_WORDS] = {bias, names_start + names.length,
                                       link ? bias + link->loaded.file->elf.dynamic.address : 0,
                                       next < map->count ? address_of_entry(map, next + 1) : 0,
                                       previous};
        for (size_t i = 0; i < ENTRY_WORDS; i++)
            add_word(map, &map->memory, words[i]);
        AUTO_FREE char *path =
            link && link->is_listed ? code_file_reachable_path(link->loaded.file) : xstrdup("");
        text_add(&names, path, strlen(path) + 1);
        previous = !link || link->is_listed ? address_of_entry(map, entry) : previous;
    }
    text_add(&map->memory, names.data, names.length);
    pad_to(map,
           (map->memory.length + NAME_ROOM) / map->word_size); /* GDB reads past a name's end */
}

struct link_map *link_map_create(unsigned word_size)
{
    struct link_map *map = xcalloc(1, sizeof *map);
    map->word_size = word_size;
    /* In the kernel's half; or, in 32 bits, below the lowest address that a program may map. */
    map->base = word_size == sizeof(uint64_t) ? UINT64_C(0xffff900000000000) : 0x1000;
    build(map);
    return map;
}

static void forget_all(struct link_map *map)
{
    while (map->count)
        map->links[--map->count].loaded.file->users--;
}

void link_map_destroy(struct link_map *map)
{
    if (!map)
        return;
    forget_all(map);
    free(map->links);
    text_deinit(&map->memory);
    free(map);
}

static bool lists(const struct link_map *map, const struct loaded_file *loaded)
{
    for (size_t i = 0; i < map->count; i++)
        if (map->links[i].is_listed && map->links[i].loaded.file == loaded->file &&
            map->links[i].loaded.bias == loaded->bias)
            return true;
    return false;
}

/* GDB 12 takes a library of the same name to be where it was, and GDB 17 gives the number of a
 * thread-local block that has gone to the next. */
static bool would_mislead_gdb(const struct link_map *map, const struct layout *layout)
{
    for (size_t i = 0; i < layout->count; i++)
        for (size_t j = 0; j < map->count && !lists(map, &layout->loaded[i]); j++)
            if (map->links[j].is_listed &&
                (same_string(map->links[j].loaded.file->path, layout->loaded[i].file->path) ||
                 (map->links[j].loaded.file->elf.has_thread_local_section &&
                  loaded_files_overlap(&map->links[j].loaded, &layout->loaded[i]))))
                return true;
    return false;
}

static void add_link(struct link_map *map, const struct loaded_file *loaded)
{
    for (struct link *link = map->links; link < map->links + map->count; link++)
        link->is_listed &= !loaded_files_overlap(&link->loaded, loaded);
    *APPEND(map->links, map->count) = (struct link){*loaded, true};
    loaded->file->users++;
}

enum link_change link_map_update(struct link_map *map, const struct layout *layout)
{
    bool is_renewed = would_mislead_gdb(map, layout) || map->count > 2 * layout->count + 64;
    if (is_renewed)
        forget_all(map);
    size_t before = map->count;
    for (size_t i = 0; i < layout->count; i++)
        if (layout->loaded[i].file != layout->executable && !lists(map, &layout->loaded[i]))
            add_link(map, &layout->loaded[i]);
    if (is_renewed || map->count != before)
        build(map);
    return is_renewed ? LINKS_RENEWED : map->count != before ? LINKS_CHANGED : LINKS_UNCHANGED;
}

void link_map_add_vector(const struct link_map *map, struct text *vector)
{
    uint64_t words[] = {
        AT_PHDR,  map->base,
        AT_PHENT, map->word_size == sizeof(uint64_t) ? sizeof(Elf64_Phdr) : sizeof(Elf32_Phdr),
        AT_PHNUM, 1,
        AT_NULL,  0};
    for (size_t i = 0; i < COUNT_OF(words); i++)
        add_word(map, vector, words[i]);
}

size_t link_map_read(const struct link_map *map, uint64_t address, void *bytes, size_t size)
{
    if (address - map->base >= map->memory.length)
        return 0;
    size = MIN(size, map->memory.length - (address - map->base));
    memcpy(bytes, map->memory.data + (address - map->base), size);
    return size;
}

const struct code_file *link_map_file_of(const struct link_map *map, uint64_t address)
{
    for (size_t i = 0; i < map->count; i++)
        if (address_of_entry(map, i + 1) == address)
            return map->links[i].loaded.file;
    return NULL;
}

const struct code_file *link_map_thread_local_file(const struct link_map *map, uint64_t index)
{
    for (size_t i = 0; i < map->count; i++)
        if (map->links[i].is_listed && map->links[i].loaded.file->elf.has_thread_local_section &&
            index-- == 0)
            return map->links[i].loaded.file;
    return NULL;
}
