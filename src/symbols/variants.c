#include "symbols/variants.h"

#include <string.h>

#include "base/function_name.h"
#include "base/text.h"

struct search {
    const struct code_file *file;
    const char *name;
    struct variants found;
};

static void add_variant(struct variants *variants, struct address_range range)
{
    for (size_t i = 0; i < variants->count; i++)
        if (variants->items[i].start == range.start)
            return;
    *APPEND(variants->items, variants->count) = range;
}

/* The resolver also takes the addresses of data, and other numbers. */
static void consider_version(void *context, uint64_t address)
{
    struct search *search = context;
    struct address_range range = code_file_function_around(search->file, address);
    if (range.start == address && range.end > address)
        add_variant(&search->found, range);
}

static void consider_symbol(void *context, const struct elf_symbol *symbol)
{
    struct search *search = context;
    size_t length = strlen(search->name);
    if (!symbol->is_code || !starts_with(symbol->name, search->name))
        return;
    if (symbol->name[length] && symbol->name[length] != '@') {
        if (length_before_clone_marks(symbol->name) == length && !strstr(symbol->name, ".cold"))
            add_variant(&search->found,
                        (struct address_range){symbol->address, symbol->address + symbol->size});
        return;
    }
    struct frame_sources code = code_file_sources(search->file);
    search->found.is_exported |= symbol->is_exported;
    if (symbol->is_resolver && code.arch) {
        search->found.resolver = symbol->address;
        frame_code_each_address(&code, symbol->address, symbol->address + symbol->size,
                                consider_version, search);
    }
}

struct variants variants_find(const struct code_file *file, int debug_file, const char *name)
{
    struct search search = {file, name};
    elf_each_symbol(file->descriptor, consider_symbol, &search);
    elf_each_symbol(debug_file, consider_symbol, &search);
    return search.found;
}
