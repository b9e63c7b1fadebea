#include "symbols/sizeless.h"

#include <string.h>

#include "base/alloc.h"
#include "linux/frame_code.h"

static void note_symbol(void *context, const struct elf_symbol *symbol)
{
    struct sizeless_symbols *symbols = context;
    if (symbol->is_code && !symbol->size &&
        map_add(&symbols->names, symbol->name, strlen(symbol->name)) == symbols->count)
        *APPEND(symbols->addresses, symbols->count) = symbol->address;
}

static size_t read_code(void *context, uint64_t address, unsigned char *bytes, size_t size)
{
    const struct code_file *file = context;
    return elf_read(&file->elf, file->descriptor, address, bytes, size);
}

bool is_misnamed_by_sizeless_symbol(struct code_file *file, const char *name, uint64_t address)
{
    const struct architecture *arch = architecture_for(file->elf.machine, file->elf.word_size);
    struct sizeless_symbols *symbols = &file->sizeless;
    size_t number;
    if (file->elf.has_symbol_table || !arch)
        return false;
    if (!symbols->are_read)
        elf_each_symbol(file->descriptor, note_symbol, symbols);
    symbols->are_read = true;
    return map_find(&symbols->names, name, strlen(name), &number) &&
           !frame_code_reaches(&(struct frame_sources){arch, read_code, .context = file},
                               symbols->addresses[number], address);
}
