#include "symbols/variables.h"

#include <stdlib.h>
#include <unistd.h>

static void add_variable(void *context, const struct elf_symbol *symbol)
{
    struct file_variables *known = context;
    if (!symbol->is_code && symbol->size)
        *APPEND(known->items, known->count) =
            (struct static_variable){xstrdup(symbol->name), symbol->address, symbol->size};
}

static const struct file_variables *variables_of(struct variables *variables,
                                                 const struct code_file *file)
{
    size_t number = map_add(&variables->files, &file, sizeof file);
    if (number == variables->file_count) {
        struct file_variables *known = APPEND(variables->of_file, variables->file_count);
        int debug_file = code_files_open_debug_file(file->all, file);
        elf_each_symbol(file->descriptor, add_variable, known);
        elf_each_symbol(debug_file, add_variable, known);
        close(debug_file);
    }
    return &variables->of_file[number];
}

struct static_variable variables_find(struct variables *variables, const struct layout *layout,
                                      uint64_t address)
{
    const struct loaded_file *loaded = layout->has_only_names ? NULL : layout_find(layout, address);
    const struct file_variables *known = loaded ? variables_of(variables, loaded->file) : NULL;
    for (size_t i = 0; known && i < known->count; i++) {
        struct static_variable found = known->items[i];
        found.address += loaded->bias;
        if (address - found.address < found.size)
            return found;
    }
    return (struct static_variable){0};
}

void variables_deinit(struct variables *variables)
{
    for (size_t i = 0; i < variables->file_count; i++) {
        for (size_t j = 0; j < variables->of_file[i].count; j++)
            free(variables->of_file[i].items[j].symbol);
        free(variables->of_file[i].items);
    }
    free(variables->of_file);
    map_deinit(&variables->files);
}
