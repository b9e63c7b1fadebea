#include "symbols/sizeless.h"

#include <string.h>

#include "base/alloc.h"

static void note_symbol(void *context, const struct elf_symbol *symbol)
{
    struct sizeless_symbols *symbols = context;
    if (symbol->is_code && !symbol->size &&
        map_add(&symbols->names, symbol->name, strlen(symbol->name)) == symbols->count)
        *APPEND(symbols->addresses, symbols->count) = symbol->address;
}

bool is_misnamed_by_sizeless_symbol(struct code_file *file, const char *name, uint64_t address)
{
    struct frame_sources code = code_file_sources(file);
    struct sizeless_symbols *symbols = &file->sizeless;
    size_t number;
    if (file->elf.has_symbol_table || !code.arch)
        return false;
    if (!symbols->are_read)
        elf_each_symbol(file->descriptor, note_symbol, symbols);
    symbols->are_read = true;
    return map_find(&symbols->names, name, strlen(name), &number) &&
           !frame_code_reaches(&code, symbols->addresses[number], address);
}
