#include "symbols/finder.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/map.h"
#include "base/text.h"
#include "gdb/locations.h"
#include "gdb/symbols.h"
#include "symbols/debug_file.h"
#include "symbols/mentions.h"
#include "symbols/variants.h"

enum { TRIES = 2, EXECUTABLES_TO_ADVISE_ON = 8 };

struct finder {
    struct finder_options options;
    struct code_files *files;
    struct gdb *gdb;
    bool controls_program;
    const struct code_file *read; /* by that GDB */
    struct error loss;
    bool may_be_inlined, has_seen_program;
    struct map *frame_names; /* for each spec; not empty once it has been found */
    struct map searched;     /* a file and a spec, which number `in_files` */
    struct places *in_files;
    size_t in_file_count;
    struct layout *latest, *with_symbols[EXECUTABLES_TO_ADVISE_ON];
    size_t with_symbols_count;
};

void places_deinit(struct places *places)
{
    free(places->items);
    free(places->code);
    *places = (struct places){0};
}

struct finder *finder_create(struct finder_options options, struct code_files *files,
                             struct gdb *gdb, bool controls_program)
{
    struct finder *finder = xcalloc(1, sizeof *finder);
    *finder = (struct finder){options, files, gdb, controls_program,
                              .frame_names = xcalloc(options.count, sizeof(struct map))};
    gdb_set_progress(gdb, options.progress);
    return finder;
}

void finder_destroy(struct finder *finder)
{
    if (!finder)
        return;
    if (!finder->controls_program)
        gdb_kill(finder->gdb);
    for (size_t i = 0; i < finder->options.count; i++)
        map_deinit(&finder->frame_names[i]);
    for (size_t i = 0; i < finder->in_file_count; i++)
        places_deinit(&finder->in_files[i]);
    for (size_t i = 0; i < EXECUTABLES_TO_ADVISE_ON; i++)
        layout_release(finder->with_symbols[i]);
    layout_release(finder->latest);
    free(finder->frame_names);
    free(finder->in_files);
    map_deinit(&finder->searched);
    error_deinit(&finder->loss);
    free(finder);
}

static bool is_usable(struct finder *finder)
{
    if (finder->gdb && gdb_is_lost(finder->gdb) && !finder->controls_program) {
        fail(&finder->loss, "%s", gdb_error(finder->gdb));
        gdb_kill(finder->gdb);
        finder->gdb = NULL;
        finder->read = NULL;
    }
    return finder->gdb != NULL;
}

static bool have_gdb_read(struct finder *finder, const struct code_file *file)
{
    if (!is_usable(finder) &&
        (finder->gdb = gdb_start(finder->options.gdb_settings, &finder->loss)))
        gdb_set_progress(finder->gdb, finder->options.progress);
    if (finder->gdb && finder->read != file && !finder->controls_program) {
        AUTO_FREE char *path = code_file_reachable_path(file);
        finder->read = gdb_read_executable(finder->gdb, path) ? file : NULL;
        gdb_forget_notices(finder->gdb);
    }
    return finder->controls_program || finder->read == file;
}

static bool is_point(const struct function_spec *spec)
{
    return function_spec_is_line(spec) || function_spec_is_probe(spec);
}

static void add_place(struct finder *finder, struct places *places, struct found_place place,
                      const char *frame_name)
{
    map_add(&finder->frame_names[place.sought], frame_name, strlen(frame_name));
    const struct found_place *last = places->count ? &places->items[places->count - 1] : NULL;
    if (place.entry && !(last && last->entry == place.entry && last->sought == place.sought))
        *APPEND(places->items, places->count) = place;
}

static void add_code(struct places *places, size_t sought, struct address_range range,
                     bool is_inlined)
{
    *APPEND(places->code, places->code_count) = (struct found_code){range, sought, is_inlined};
}

/* GDB's address for an inlined copy may lie in a part of it that never runs. */
static void add_locations(struct finder *finder, struct places *places, size_t sought,
                          const struct gdb_locations *locations, struct extents *extents,
                          uint64_t resolver)
{
    for (const struct gdb_location *it = locations->items; it < locations->items + locations->count;
         it++) {
        finder->options.progress.report(finder->options.progress.context);
        struct extent extent =
            extents ? extents_find(extents, it->address) : (struct extent){.entry = it->address};
        AUTO_FREE struct address_range *ranges = extent.ranges;
        enum place_kind kind = !extents            ? PLACE_POINT
                               : extent.is_inlined ? PLACE_INLINED
                                                   : PLACE_FUNCTION;
        if (resolver && extent.entry == resolver)
            continue;
        add_place(finder, places,
                  (struct found_place){sought, kind, extent.entry, it->address, it->semaphore},
                  it->function);
        for (size_t i = 0; i < extent.range_count; i++) {
            add_code(places, sought, ranges[i], extent.is_inlined);
            if (extent.is_inlined && ranges[i].start != extent.entry &&
                ranges[i].end > ranges[i].start)
                add_place(finder, places,
                          (struct found_place){sought, PLACE_INLINED, ranges[i].start,
                                               ranges[i].start, .is_later_part = true},
                          it->function);
        }
    }
}

static void add_variants(struct finder *finder, struct places *places, size_t sought,
                         const struct variants *variants)
{
    for (const struct address_range *it = variants->items; it < variants->items + variants->count;
         it++) {
        bool is_known = false;
        for (size_t i = 0; i < places->count; i++)
            is_known |= places->items[i].entry == it->start;
        if (is_known)
            continue;
        add_place(finder, places,
                  (struct found_place){sought, PLACE_FUNCTION, it->start, it->start},
                  finder->options.specs[sought].name);
        add_code(places, sought, *it, false);
    }
}

static struct places search_file(struct finder *finder, const struct code_file *file, size_t sought)
{
    const struct function_spec *spec = &finder->options.specs[sought];
    struct places places = {0};
    struct gdb_locations locations = {0};
    int debug_file = code_files_open_debug_file(finder->files, file);
    bool may_have = file_may_have(file, debug_file, spec) ||
                    (finder->options.gdb_settings->debuginfod && !file->elf.has_debug_info);
    for (int tries = 0; may_have && tries < TRIES; tries++) {
        if (have_gdb_read(finder, file))
            locations = gdb_find_locations(finder->gdb, spec);
        if (is_usable(finder) || locations.count)
            break;
    }
    if (locations.count && debug_file < 0 && finder->options.gdb_settings->debuginfod)
        debug_file = debug_file_open_downloaded(&file->elf);
    struct extents *extents = locations.count && !is_point(spec)
                                  ? extents_open(file->descriptor, debug_file, spec->name)
                                  : NULL;
    struct variants variants = may_have && !spec->file && !is_point(spec)
                                   ? variants_find(file, debug_file, spec->name)
                                   : (struct variants){0};
    add_locations(finder, &places, sought, &locations, extents, variants.resolver);
    add_variants(finder, &places, sought, &variants);
    free(variants.items);
    places.are_exported = variants.is_exported;
    finder->may_be_inlined |= places.count && !file->elf.has_debug_info && debug_file < 0;
    for (size_t i = 0; i < places.count; i++)
        finder->may_be_inlined |= places.items[i].kind == PLACE_INLINED;
    if (extents)
        extents_close(extents);
    gdb_locations_deinit(&locations);
    close(debug_file);
    return places;
}

/* Valid until the next call. */
static const struct places *places_in(struct finder *finder, const struct code_file *file,
                                      size_t sought)
{
    uintptr_t key[] = {(uintptr_t)file, sought};
    size_t number = map_add(&finder->searched, key, sizeof key);
    if (number == finder->in_file_count) {
        struct places found = search_file(finder, file, sought);
        *APPEND(finder->in_files, finder->in_file_count) = found;
    }
    return &finder->in_files[number];
}

/* Returns whether the module has the place. */
static bool add_from_module(struct finder *finder, struct places *places,
                            const struct loaded_file *loaded, size_t sought)
{
    const struct places *own = places_in(finder, loaded->file, sought);
    for (size_t i = 0; i < own->count; i++) {
        struct found_place *place = APPEND(places->items, places->count);
        *place = own->items[i];
        place->entry += loaded->bias;
        place->body += loaded->bias;
        place->semaphore += place->semaphore ? loaded->bias : 0;
    }
    for (size_t i = 0; i < own->code_count; i++)
        *APPEND(places->code, places->code_count) = (struct found_code){
            {own->code[i].range.start + loaded->bias, own->code[i].range.end + loaded->bias},
            sought,
            own->code[i].is_inlined};
    return own->count > 0;
}

/* Without the file, an inlined copy shows only by lying in a function of another name. */
static void add_by_controlling_gdb(struct finder *finder, struct places *places, size_t sought)
{
    const struct function_spec *spec = &finder->options.specs[sought];
    struct gdb_locations locations = gdb_find_locations(finder->gdb, spec);
    for (const struct gdb_location *it = locations.items; it < locations.items + locations.count;
         it++) {
        struct found_place place = {sought, PLACE_POINT, it->address, it->address, it->semaphore};
        uint64_t start = is_point(spec) ? 0 : gdb_function_start(finder->gdb, it->address);
        if (start) {
            AUTO_FREE char *container = gdb_symbol_at(finder->gdb, start);
            AUTO_FREE char *typed = last_identifier(spec->name);
            AUTO_FREE char *own = last_identifier(it->function);
            AUTO_FREE char *outer = last_identifier(container);
            bool is_real = same_string(outer, own) || same_string(outer, typed);
            place.kind = is_real ? PLACE_FUNCTION : PLACE_INLINED;
            place.entry = is_real ? start : it->address;
        } else if (!is_point(spec)) {
            place.kind = PLACE_INLINED;
        }
        add_place(finder, places, place, it->function);
    }
    gdb_locations_deinit(&locations);
}

static void remember(struct finder *finder, struct layout *layout)
{
    layout_retain(layout);
    layout_release(finder->latest);
    finder->latest = layout;
    finder->has_seen_program |= layout->executable || layout->has_only_names;
    if (!layout->executable || !layout->executable->elf.has_symbol_table)
        return;
    for (size_t i = 0; i < EXECUTABLES_TO_ADVISE_ON; i++)
        if (finder->with_symbols[i] && finder->with_symbols[i]->executable == layout->executable)
            return;
    struct layout **oldest =
        &finder->with_symbols[finder->with_symbols_count++ % EXECUTABLES_TO_ADVISE_ON];
    layout_release(*oldest);
    *oldest = layout_retain(layout);
}

/* The loader cannot use the C library, and so has a memset and the like of its own. */
static bool is_loaders_own_copy(struct finder *finder, const struct layout *layout,
                                struct code_file *file, size_t sought)
{
    const struct places *own = places_in(finder, file, sought);
    return own->count && !own->are_exported && layout->executable &&
           code_file_runtime_symbol(file, LOADER_STATE) &&
           elf_imports(layout->executable->descriptor, finder->options.specs[sought].name);
}

struct places finder_search(struct finder *finder, struct layout *layout)
{
    struct places places = {.are_final = !layout->has_only_names};
    const struct loaded_file *executable = layout_find_file(layout, layout->executable);
    remember(finder, layout);
    for (size_t sought = 0; sought < finder->options.count; sought++) {
        if (layout->has_only_names) {
            add_by_controlling_gdb(finder, &places, sought);
        } else if (!executable || !add_from_module(finder, &places, executable, sought)) {
            places.are_final = false;
            for (size_t i = 0; i < layout->count; i++)
                if (&layout->loaded[i] != executable &&
                    !is_loaders_own_copy(finder, layout, layout->loaded[i].file, sought))
                    add_from_module(finder, &places, &layout->loaded[i], sought);
        }
    }
    return places;
}

uint64_t *finder_runtime_entries(struct finder *finder, const struct layout *layout,
                                 enum runtime_symbol symbol, size_t *count)
{
    uint64_t *entries = NULL;
    *count = 0;
    if (layout->has_only_names) {
        struct gdb_locations found = gdb_find_locations(
            finder->gdb, &(struct function_spec){NULL, (char *)runtime_symbol_name(symbol)});
        for (size_t i = 0; i < found.count; i++)
            if (layout_find(layout, found.items[i].address) || !layout->count)
                *APPEND(entries, *count) = gdb_function_start(finder->gdb, found.items[i].address);
        gdb_locations_deinit(&found);
        return entries;
    }
    for (size_t i = 0; i < layout->count; i++) {
        uint64_t address = code_file_runtime_symbol(layout->loaded[i].file, symbol);
        if (address)
            *APPEND(entries, *count) = layout->loaded[i].bias + address;
    }
    return entries;
}

bool finder_has_found(const struct finder *finder, size_t sought)
{
    return finder->frame_names[sought].count > 0;
}

size_t finder_first_unknown(const struct finder *finder)
{
    for (size_t sought = 0; sought < finder->options.count; sought++)
        if (!finder_has_found(finder, sought))
            return sought;
    return SIZE_MAX;
}

const char *finder_frame_name(const struct finder *finder, size_t sought, size_t index)
{
    const struct map *names = &finder->frame_names[sought];
    return index < names->count ? names->keys[index].bytes : NULL;
}

static struct advice advise_on(struct finder *finder, const struct layout *layout, size_t sought)
{
    if (!layout || !layout->executable || !have_gdb_read(finder, layout->executable))
        return (struct advice){0};
    return advice_for(finder->gdb, layout, &finder->options.specs[sought]);
}

struct advice finder_advise(struct finder *finder, size_t sought, bool among_all)
{
    if (!among_all)
        return advise_on(finder, finder->latest, sought);
    struct advice best = {0};
    for (size_t i = 0; i < EXECUTABLES_TO_ADVISE_ON && best.kind != ADVICE_SIMILAR_NAME; i++) {
        struct advice advice = advise_on(finder, finder->with_symbols[i], sought);
        free(advice.kind > best.kind ? best.text : advice.text);
        best = advice.kind > best.kind ? advice : best;
    }
    return best;
}

bool finder_has_seen_program(const struct finder *finder)
{
    return finder->has_seen_program;
}

bool finder_may_be_inlined(const struct finder *finder)
{
    return finder->may_be_inlined;
}

const char *finder_loss(const struct finder *finder)
{
    return finder->loss.message;
}
