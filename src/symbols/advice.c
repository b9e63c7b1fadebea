#include "symbols/advice.h"

#include <string.h>

#include "base/spelling.h"
#include "base/text.h"
#include "gdb/locations.h"
#include "gdb/symbols.h"

static void consider_name(void *suggestions, const char *function)
{
    AUTO_FREE char *bare = xstrndup(function, strcspn(function, "(<[@."));
    if (!same_string(bare, ((struct suggestions *)suggestions)->typed))
        suggestions_consider(suggestions, bare);
}

static void consider_symbol(void *suggestions, const struct elf_symbol *symbol)
{
    if (symbol->is_code && !starts_with(symbol->name, "_Z"))
        consider_name(suggestions, symbol->name);
}

static bool is_in_another_file(struct gdb *gdb, const struct function_spec *spec)
{
    struct gdb_locations found = gdb_find_locations(gdb, &(struct function_spec){NULL, spec->name});
    bool exists = found.count > 0;
    gdb_locations_deinit(&found);
    return exists;
}

struct advice advice_for(struct gdb *gdb, const struct layout *layout,
                         const struct function_spec *spec)
{
    const char *program = layout->executable->path;
    if (function_spec_is_probe(spec))
        return (struct advice){ADVICE_GENERAL,
                               xasprintf("`readelf -n %s` lists its probes.", program)};
    if (function_spec_is_line(spec))
        return (struct advice){ADVICE_GENERAL,
                               xstrdup("Check the file's name and length, and build with -g.")};
    if (spec->file && is_in_another_file(gdb, spec))
        return (struct advice){
            ADVICE_OTHER_FILE,
            xasprintf("There is a function %s, but no debug info puts it in %s. Check the file's "
                      "name, build with -g, or give the function's name alone.",
                      spec->name, spec->file)};

    const char *unqualified = strrchr(spec->name, ':');
    struct suggestions close = {.typed = spec->name};
    gdb_list_similar_functions(gdb, unqualified ? unqualified + 1 : spec->name, consider_name,
                               &close);
    for (size_t i = 0; i < layout->count; i++)
        elf_each_symbol(layout->loaded[i].file->descriptor, consider_symbol, &close);
    AUTO_FREE char *question = suggestions_finish(&close);
    if (!layout->executable->elf.has_symbol_table)
        return (struct advice){
            ADVICE_STRIPPED,
            xasprintf("%s is stripped of its symbols: build it with -g and without -s, install its "
                      "debug symbols, or leave out -f.%s",
                      program, question)};
    if (*question)
        return (struct advice){ADVICE_SIMILAR_NAME, xstrdup(question + 1)};
    return (struct advice){ADVICE_GENERAL,
                           xasprintf("Check the name against `nm -C %s`; without -g, a function "
                                     "that was inlined leaves no trace.",
                                     program)};
}
