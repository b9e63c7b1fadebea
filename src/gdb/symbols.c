#include "gdb/symbols.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "gdb/request.h"

char *gdb_debug_directories(struct gdb *gdb)
{
    const char *value = mi_string(gdb_request(gdb, "-gdb-show debug-file-directory"), "value");
    return xstrdup(value ? value : "");
}

void gdb_set_debug_directories(struct gdb *gdb, const char *directories)
{
    gdb_console(gdb, "set debug-file-directory %s", directories);
}

void gdb_read_library_symbols(struct gdb *gdb)
{
    gdb_console(gdb, "sharedlibrary");
}

void gdb_forget_libraries(struct gdb *gdb)
{
    gdb_console(gdb, "nosharedlibrary");
}

void gdb_read_symbols_around(struct gdb *gdb, uint64_t address)
{
    gdb_console(gdb, "with language c -- info line *%#" PRIx64, address);
}

void gdb_read_symbols_for(struct gdb *gdb, const char *expression)
{
    gdb_console(gdb, "whatis %s", expression);
}

static char *quote_for_console(const char *path)
{
    struct text quoted = {0};
    text_add_char(&quoted, '"');
    for (; *path; path++)
        text_printf(&quoted, "%s%c", *path == '"' || *path == '\\' ? "\\" : "", *path);
    text_add_char(&quoted, '"');
    return text_release(&quoted);
}

void gdb_set_root(struct gdb *gdb, const char *root)
{
    gdb_console(gdb, "set sysroot %s", root);
}

bool gdb_read_executable(struct gdb *gdb, const char *path)
{
    AUTO_FREE char *quoted = quote_for_console(path);
    return gdb_console(gdb, "file %s", quoted);
}

void gdb_list_libraries(struct gdb *gdb,
                        void (*found)(void *context, const char *path, uint64_t start,
                                      uint64_t end),
                        void *context)
{
    for (const struct mi_value *item =
             mi_items(gdb_request(gdb, "-file-list-shared-libraries"), "shared-libraries");
         item; item = item->next) {
        const struct mi_value *range = mi_items(item, "ranges");
        const char *path = mi_string(item, "target-name");
        if (path && mi_number(range, "to"))
            found(context, path, mi_number(range, "from"), mi_number(range, "to"));
    }
}

bool gdb_place_library(struct gdb *gdb, const char *path, uint64_t bias)
{
    AUTO_FREE char *quoted = quote_for_console(path);
    return gdb_console(gdb, "with language c -- add-symbol-file -o %#" PRIx64 " %s", bias, quoted);
}

bool gdb_place_symbols(struct gdb *gdb, const char *path, uint64_t bias)
{
    AUTO_FREE char *quoted = quote_for_console(path);
    return gdb_console(gdb, "symbol-file -o %#" PRIx64 " %s", bias, quoted);
}

bool gdb_place_executable(struct gdb *gdb, const char *path, uint64_t bias)
{
    AUTO_FREE char *quoted = quote_for_console(path);
    return gdb_console(gdb, "exec-file %s", quoted) && gdb_place_symbols(gdb, path, bias);
}

bool gdb_remove_library(struct gdb *gdb, uint64_t address_within)
{
    return gdb_console(gdb, "with language c -- remove-symbol-file -a %#" PRIx64, address_within);
}

static void add_pattern(struct text *pattern, const char *start, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        unsigned char byte = start[i];
        if (isalpha(byte) && byte < 0x80)
            text_printf(pattern, "[%c%c]", tolower(byte), toupper(byte));
        else
            text_add_string(pattern, isdigit(byte) || byte == '_' ? (char[]){(char)byte, 0} : ".*");
    }
}

void gdb_list_similar_functions(struct gdb *gdb, const char *name,
                                void (*found)(void *context, const char *function), void *context)
{
    /* A slip or two leaves the start, the middle or the end of a name whole. */
    size_t length = strlen(name), part = length >= 9 ? length / 3 : length / 2;
    if (part < 2)
        return;
    AUTO_TEXT struct text pattern = {0};
    text_add_string(&pattern, "\\<_*");
    add_pattern(&pattern, name, part);
    text_add_string(&pattern, "\\|");
    add_pattern(&pattern, name + length - part, part);
    text_add_string(&pattern, "\\>");
    if (length >= 9) {
        text_add_string(&pattern, "\\|");
        add_pattern(&pattern, name + part, length - 2 * part);
    }
    AUTO_FREE char *quoted = mi_quote(text_string(&pattern));
    unsigned long token = gdb_send(
        gdb, "-symbol-info-functions --include-nondebug --max-results 20000 --name %s", quoted);
    const struct mi_value *symbols = mi_child(gdb_await(gdb, token, GDB_BRIEF), "symbols");
    for (const struct mi_value *file = mi_items(symbols, "debug"); file; file = file->next)
        for (const struct mi_value *item = mi_items(file, "symbols"); item; item = item->next)
            if (mi_string(item, "name"))
                found(context, mi_string(item, "name"));
    for (const struct mi_value *item = mi_items(symbols, "nondebug"); item; item = item->next)
        if (mi_string(item, "name"))
            found(context, mi_string(item, "name"));
}

char *gdb_demangle(struct gdb *gdb, const char *symbol)
{
    bool is_mangled = starts_with(symbol, "_Z") && !symbol[strspn(symbol, NAME_CHARACTERS ".$")];
    const char *name = is_mangled ? gdb_console(gdb, "demangle -l c++ %s", symbol) : NULL;
    return name ? xstrndup(name, strcspn(name, "\n")) : xstrdup(symbol);
}

/* The instructions that begin in the range. */
static const struct mi_value *instructions_in(struct gdb *gdb, uint64_t start, uint64_t end)
{
    return mi_items(
        gdb_request(gdb, "-data-disassemble --language c -s %#" PRIx64 " -e %#" PRIx64 " -- 0",
                    start, end),
        "asm_insns");
}

uint64_t gdb_function_start(struct gdb *gdb, uint64_t address)
{
    const struct mi_value *instruction = instructions_in(gdb, address, address + 1);
    return mi_string(instruction, "offset") ? address - mi_number(instruction, "offset") : 0;
}

char *gdb_symbol_at(struct gdb *gdb, uint64_t address)
{
    const char *value = mi_string(
        gdb_request(gdb, "-data-evaluate-expression --language c (void(*)())%#" PRIx64, address),
        "value");
    const char *name = value ? strchr(value, '<') : NULL; /* "0x1139 <name>" */
    return name ? xstrndup(name + 1, strlen(name) - 2) : xstrdup("");
}

char *gdb_disassemble(struct gdb *gdb, uint64_t address, bool is_return_address)
{
    /* Code cannot be read backwards, so try the lengths that a call can have, likeliest first. */
    static const unsigned lengths[] = {5, 6, 2, 3, 7, 4};
    for (size_t i = 0; i < (is_return_address ? COUNT_OF(lengths) : 1); i++) {
        const struct mi_value *first =
            instructions_in(gdb, address - (is_return_address ? lengths[i] : 0), address + 1);
        const char *text = mi_string(first, "inst");
        if (text && (!is_return_address ||
                     (strstr(text, "call") && mi_number(first->next, "address") == address)))
            return xstrdup(text);
    }
    return NULL;
}
