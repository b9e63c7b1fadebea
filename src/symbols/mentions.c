#include "symbols/mentions.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

/* GCC writes a shorter name into the debug info itself, and not among its strings. */
enum { SHORTEST_POOLED_NAME = 4 };

static bool is_in_identifier(char character)
{
    return isalnum((unsigned char)character) || character == '_' || (character & 0x80);
}

char *last_identifier(const char *name)
{
    const char *start = name, *end = name;
    int depth = 0;
    for (const char *at = name; *at && (*at != '(' || at == name || depth); at++) {
        depth += (*at == '<' || *at == '[') - (*at == '>' || *at == ']');
        if (depth || !is_in_identifier(*at))
            continue;
        start = at == end ? start : at;
        end = at + 1;
    }
    return xstrndup(start, strstr(name, "operator") || *name == '(' ? 0 : end - start);
}

struct symbol_test {
    const char *identifier;
    bool is_met;
};

/* Languages join a module's name to a function's in many ways, but never by a letter. */
static void test_symbol(void *context, const struct elf_symbol *symbol)
{
    struct symbol_test *test = context;
    bool is_mangled = starts_with(symbol->name, "_Z") || starts_with(symbol->name, "_R");
    for (const char *at = symbol->name;
         symbol->is_code && !test->is_met && (at = strcasestr(at, test->identifier)); at++) {
        const char *after = at + strlen(test->identifier);
        test->is_met = (at == symbol->name || !isalpha((unsigned char)at[-1])) &&
                       (is_mangled || !is_in_identifier(*after) || same_string(after, "_"));
    }
}

static bool has_name_in_debug_info(int descriptor, const char *identifier)
{
    AUTO_FREE char *of_template = xasprintf("%s<", identifier);
    return strlen(identifier) < SHORTEST_POOLED_NAME ||
           elf_section_has(descriptor, ".debug_str", identifier, strlen(identifier) + 1) ||
           elf_section_has(descriptor, ".debug_str", of_template, strlen(of_template));
}

bool file_may_have(const struct code_file *file, int debug_file, const struct function_spec *spec)
{
    if (function_spec_is_probe(spec)) {
        const char *name = strrchr(spec->name, ':') ? strrchr(spec->name, ':') + 1 : spec->name;
        return elf_section_has(file->descriptor, ".note.stapsdt", name, strlen(name) + 1);
    }
    struct elf_file twin = {0};
    elf_file_init(&twin, debug_file);
    bool has_debug_info = file->elf.has_debug_info || twin.has_debug_info;
    bool hides_names = file->elf.hides_names || twin.hides_names;
    elf_file_deinit(&twin);
    if (spec->file && !has_debug_info)
        return false;
    AUTO_FREE char *identifier = last_identifier(spec->name);
    struct symbol_test test = {identifier,
                               !*identifier || hides_names || function_spec_is_line(spec)};
    if (!test.is_met) {
        elf_each_symbol(file->descriptor, test_symbol, &test);
        elf_each_symbol(debug_file, test_symbol, &test);
    }
    return test.is_met ||
           (has_debug_info &&
            has_name_in_debug_info(debug_file >= 0 ? debug_file : file->descriptor, identifier));
}
