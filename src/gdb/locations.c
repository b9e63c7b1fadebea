#include "gdb/locations.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/map.h"
#include "base/text.h"
#include "gdb/breakpoints.h"
#include "gdb/request.h"

static const char *after_brackets(const char *at, char open, char close)
{
    for (int depth = 0; *at && (depth || *at == open); at++)
        depth += (*at == open) - (*at == close);
    return at;
}

/* "run" from "-source a.cc -function ns::run<int>(int)"; or NULL. The caller frees it. */
static char *word_sought_by(const struct mi_value *breakpoint)
{
    const char *asked = mi_string(breakpoint, "original-location");
    const char *name = asked ? strstr(asked, "-function ") : NULL;
    if (!name)
        return NULL;
    const char *end = name + strcspn(name, "(<"), *start = end;
    while (!strchr(": ", start[-1]))
        start--;
    return start < end ? xstrndup(start, end - start) : NULL;
}

/* GDB takes "run" to mean "run(int)::{lambda()#1}::operator()" too. */
static bool is_local_to(const char *word, const char *function)
{
    for (const char *at = function; (at = strstr(at, word)); at++) {
        const char *parameters = after_brackets(at + strlen(word), '<', '>');
        if (*parameters != '(' ||
            (at > function && (isalnum((unsigned char)at[-1]) || at[-1] == '_')))
            continue;
        const char *rest = after_brackets(parameters, '(', ')');
        return starts_with(rest + strspn(rest, " constvlaie&"), "::"); /* " const volatile &" */
    }
    return false;
}

static bool is_unmeant(const char *word, const struct mi_value *location)
{
    const char *function = mi_string(location, "func"), *symbol = mi_string(location, "at");
    return word && (function || symbol) && is_local_to(word, function ? function : symbol);
}

static bool is_real(const char *word, const struct mi_value *location)
{
    const char *symbol = mi_string(location, "at");
    return mi_number(location, "addr") && !(symbol && strstr(symbol, "@plt")) &&
           !is_unmeant(word, location);
}

/* "name" from "<name+4>" or "<name>". */
static char *name_in_symbol(const char *symbol)
{
    if (!symbol || strlen(symbol) <= 2)
        return xstrdup("");
    size_t length = strlen(symbol) - 1, digits = length;
    while (digits > 1 && isdigit((unsigned char)symbol[digits - 1]))
        digits--;
    return xstrndup(symbol + 1, (symbol[digits - 1] == '+' ? digits - 1 : length) - 1);
}

static void add_location(struct gdb_locations *found, const char *word,
                         const struct mi_value *location)
{
    const char *function = mi_string(location, "func");
    if (is_real(word, location))
        *APPEND(found->items, found->count) = (struct gdb_location){
            mi_number(location, "addr"),
            .function = function ? xstrdup(function) : name_in_symbol(mi_string(location, "at"))};
}

static void find_code(struct gdb *gdb, const struct function_spec *spec,
                      struct gdb_locations *found)
{
    AUTO_FREE char *file = spec->file ? mi_quote(spec->file) : NULL;
    AUTO_FREE char *name = mi_quote(spec->name);
    const struct mi_value *breakpoint = mi_child(
        gdb_request(gdb, "-break-insert -d%s%s --%s %s", file ? " --source " : "", file ? file : "",
                    function_spec_is_line(spec) ? "line" : "function", name),
        "bkpt");
    AUTO_FREE char *word = word_sought_by(breakpoint);
    const struct mi_value *location = mi_items(breakpoint, "locations");
    if (breakpoint && !location)
        add_location(found, word, breakpoint);
    for (; location; location = location->next)
        add_location(found, word, location);
    gdb_delete_breakpoint(gdb, (int)mi_number(breakpoint, "number"));
}

/* MI has no request for probes. The rows are "stap PROVIDER NAME 0xADDRESS [0xSEMAPHORE] FILE". */
static void find_probes(struct gdb *gdb, const char *name, struct gdb_locations *found)
{
    const char *colon = strchr(name, ':');
    const char *table =
        gdb_console(gdb, "info probes stap ^%.*s$ ^%s$", colon ? (int)(colon - name) : 2,
                    colon ? name : ".*", colon ? colon + 1 : name);
    for (const char *row = table; row && (row = strstr(row, "\nstap ")); row++) {
        char *end = strstr(row, " 0x");
        uint64_t address = end ? strtoull(end, &end, 16) : 0;
        if (!address)
            continue;
        end += strspn(end, " ");
        *APPEND(found->items, found->count) = (struct gdb_location){
            address, starts_with(end, "0x") ? strtoull(end, NULL, 16) : 0, xstrdup("")};
    }
}

static bool is_meant(const struct function_spec *spec, const char *function)
{
    AUTO_FREE char *name = function ? canonical_name(function) : NULL;
    return name && !same_string(name, spec->name) && name_means(spec->name, name);
}

/* GDB lets the scopes around a name be left out in C++, but not in Rust. */
static void find_in_any_scope(struct gdb *gdb, const struct function_spec *spec,
                              struct gdb_locations *found)
{
    const char *last = strrchr(spec->name, ':') ? strrchr(spec->name, ':') + 1 : spec->name;
    if (!*last || last[strspn(last, NAME_CHARACTERS)])
        return;
    const struct mi_value *symbols = mi_child(
        gdb_request(gdb, "-symbol-info-functions --include-nondebug --name \"::%s\\\\>\"", last),
        "symbols");
    struct map names = {0};
    for (const struct mi_value *file = mi_items(symbols, "debug"); file; file = file->next)
        for (const struct mi_value *item = mi_items(file, "symbols"); item; item = item->next)
            if (is_meant(spec, mi_string(item, "name")))
                map_add(&names, mi_string(item, "name"), strlen(mi_string(item, "name")));
    for (const struct mi_value *item = mi_items(symbols, "nondebug"); item; item = item->next)
        if (!spec->file && !names.count && is_meant(spec, mi_string(item, "name")) &&
            !strstr(mi_string(item, "name"), "@plt"))
            *APPEND(found->items, found->count) = (struct gdb_location){
                mi_number(item, "address"), .function = xstrdup(mi_string(item, "name"))};
    for (size_t i = 0; i < names.count; i++)
        find_code(gdb, &(struct function_spec){spec->file, (char *)names.keys[i].bytes}, found);
    map_deinit(&names);
}

struct gdb_locations gdb_find_locations(struct gdb *gdb, const struct function_spec *spec)
{
    struct gdb_locations found = {0};
    if (function_spec_is_probe(spec))
        find_probes(gdb, spec->name, &found);
    else
        find_code(gdb, spec, &found);
    if (!found.count && !function_spec_is_probe(spec) && !function_spec_is_line(spec))
        find_in_any_scope(gdb, spec, &found);
    return found;
}

void gdb_locations_deinit(struct gdb_locations *locations)
{
    while (locations->count)
        free(locations->items[--locations->count].function);
    free(locations->items);
    locations->items = NULL;
}
