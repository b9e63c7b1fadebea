#include "symbols/extents.h"

#include <ctype.h>
#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "symbols/elf_file.h"

enum { DEEPEST_NESTING = 512 };

struct extents {
    int files[2];
    const char *name;
    Dwarf *dwarf;
    bool has_unit;
    Dwarf_Die unit;
    /* In that unit, outer before inner: every function, and the inlined copies of ours. */
    struct candidate {
        Dwarf_Die die;
        bool is_inlined, has_the_name;
    } * candidates;
    size_t count;
};

struct extents *extents_open(int file, int debug_file, const char *name)
{
    struct extents *extents = xcalloc(1, sizeof *extents);
    *extents = (struct extents){
        {file, debug_file}, name, dwarf_begin(debug_file >= 0 ? debug_file : file, DWARF_C_READ)};
    return extents;
}

void extents_close(struct extents *extents)
{
    dwarf_end(extents->dwarf);
    free(extents->candidates);
    free(extents);
}

static const char *string_of(Dwarf_Die *die, unsigned attribute)
{
    return dwarf_formstring(dwarf_attr_integrate(die, attribute, &(Dwarf_Attribute){0}));
}

/* Whether the DIE's own, unqualified name is the last part of what the user typed. */
static bool has_the_name(Dwarf_Die *die, const char *typed)
{
    const char *name = string_of(die, DW_AT_name);
    if (!name || same_string(string_of(die, DW_AT_linkage_name), typed))
        return name != NULL;
    size_t length = starts_with(name, "operator") ? strlen(name) : strcspn(name, "<");
    for (const char *at = typed; length && *at; at++)
        if ((at == typed || strchr(": .'", at[-1])) && strncasecmp(at, name, length) == 0 &&
            strchr("(<[ '", at[length]))
            return true;
    return false;
}

static void collect(struct extents *extents, Dwarf_Die *parent, int depth)
{
    Dwarf_Die die;
    if (depth > DEEPEST_NESTING || dwarf_child(parent, &die) != 0)
        return;
    do {
        int tag = dwarf_tag(&die);
        if ((tag == DW_TAG_subprogram || tag == DW_TAG_inlined_subroutine) &&
            (dwarf_hasattr(&die, DW_AT_low_pc) || dwarf_hasattr(&die, DW_AT_ranges))) {
            struct candidate candidate = {die, tag == DW_TAG_inlined_subroutine,
                                          has_the_name(&die, extents->name)};
            if (!candidate.is_inlined || candidate.has_the_name)
                *APPEND(extents->candidates, extents->count) = candidate;
        }
        collect(extents, &die, depth + 1);
    } while (dwarf_siblingof(&die, &die) == 0);
}

/* The linker leaves the functions that it has dropped at address 0 or 1. */
static bool next_range(Dwarf_Die *die, ptrdiff_t *position, struct address_range *range)
{
    Dwarf_Addr base, start, end;
    while ((*position = dwarf_ranges(die, *position, &base, &start, &end)) > 0) {
        *range = (struct address_range){start, end};
        if (start > 1)
            return true;
    }
    return false;
}

/* The start of the DIE's range that has the address, or 0. A copy may begin with an empty one. */
static uint64_t start_around(Dwarf_Die *die, uint64_t address)
{
    struct address_range range;
    for (ptrdiff_t position = 0; next_range(die, &position, &range);)
        if (address == range.start || (address > range.start && address < range.end))
            return range.start;
    return 0;
}

static void load_unit_around(struct extents *extents, uint64_t address)
{
    if (extents->has_unit && start_around(&extents->unit, address))
        return;
    extents->has_unit = false;
    extents->count = 0;
    Dwarf_Die split;
    uint8_t type;
    for (Dwarf_CU *unit = NULL;
         extents->dwarf && !extents->has_unit &&
         dwarf_get_units(extents->dwarf, unit, &unit, NULL, &type, &extents->unit, NULL) == 0;) {
        if (!(extents->has_unit = start_around(&extents->unit, address) != 0))
            continue;
        bool is_split = type == DW_UT_skeleton &&
                        dwarf_cu_info(unit, NULL, NULL, NULL, &split, NULL, NULL, NULL) == 0 &&
                        split.addr;
        collect(extents, is_split ? &split : &extents->unit, 0);
    }
}

static Dwarf_Off origin_of(Dwarf_Die die)
{
    Dwarf_Attribute attribute;
    for (int steps = 0; steps < 8 && dwarf_attr(&die, DW_AT_abstract_origin, &attribute); steps++)
        dwarf_formref_die(&attribute, &die);
    return dwarf_dieoffset(&die);
}

/* A copy that lies within a function of the same name is a part of that, unless the user's words
 * tell the two apart. */
static struct candidate *choose(struct extents *extents, uint64_t address)
{
    struct candidate *chosen = NULL;
    bool is_qualified = strpbrk(extents->name, ":(<") != NULL;
    load_unit_around(extents, address);
    for (struct candidate *it = extents->candidates; it < extents->candidates + extents->count;
         it++) {
        if (start_around(&it->die, address) &&
            (!chosen ||
             (it->is_inlined && (!chosen->has_the_name ||
                                 (is_qualified && origin_of(it->die) != origin_of(chosen->die))))))
            chosen = it;
    }
    return chosen;
}

struct symbol_search {
    uint64_t address, start, size, next;
    char *name;
    struct extent *extent;
};

static void find_nearest(void *context, const struct elf_symbol *symbol)
{
    struct symbol_search *search = context;
    if (symbol->is_code && symbol->address > search->address && symbol->address < search->next)
        search->next = symbol->address;
    /* A label within a function has no size, and is no entry. */
    bool is_covered = search->address - search->start < search->size;
    bool covers = search->address - symbol->address < symbol->size;
    if (!symbol->is_code || symbol->address > search->address ||
        (covers == is_covered ? symbol->address <= search->start : is_covered))
        return;
    search->start = symbol->address;
    search->size = symbol->size;
    free(search->name);
    search->name = xstrdup(symbol->name);
}

static void add_cold_part(void *context, const struct elf_symbol *symbol)
{
    struct symbol_search *search = context;
    if (starts_with(symbol->name, search->name) &&
        starts_with(symbol->name + strlen(search->name), ".cold"))
        *APPEND(search->extent->ranges, search->extent->range_count) =
            (struct address_range){symbol->address, symbol->address + symbol->size};
}

static struct extent by_symbols(const struct extents *extents, uint64_t address)
{
    struct extent extent = {0};
    struct symbol_search search = {address, .next = UINT64_MAX, .extent = &extent};
    for (size_t i = 0; i < COUNT_OF(extents->files); i++)
        elf_each_symbol(extents->files[i], find_nearest, &search);
    if (!search.name)
        return extent;
    extent.entry = strstr(search.name, ".cold") ? 0 : search.start;
    *APPEND(extent.ranges, extent.range_count) =
        (struct address_range){search.start, search.size ? search.start + search.size
                                             : search.next == UINT64_MAX ? address + 1
                                                                         : search.next};
    for (size_t i = 0; i < COUNT_OF(extents->files); i++)
        elf_each_symbol(extents->files[i], add_cold_part, &search);
    free(search.name);
    return extent;
}

struct extent extents_find(struct extents *extents, uint64_t address)
{
    struct candidate *chosen = choose(extents, address);
    if (!chosen)
        return by_symbols(extents, address);
    struct extent extent = {chosen->is_inlined,
                            chosen->is_inlined ? address : start_around(&chosen->die, address)};
    struct address_range range;
    for (ptrdiff_t position = 0; next_range(&chosen->die, &position, &range);)
        *APPEND(extent.ranges, extent.range_count) = range;
    return extent;
}
