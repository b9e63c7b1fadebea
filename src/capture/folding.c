#include "capture/folding.h"

#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"
#include "profile/names.h"

enum { MOST_NAMED = 4 };

struct key {
    const struct code_file *file;
    uint64_t address;
};

/* The system's libraries give most functions a second name on purpose. */
void folding_add(struct folding *folding, const struct capture *capture, size_t frames_in_scope,
                 unsigned weight)
{
    for (size_t i = 0; i < frames_in_scope; i++) {
        const struct gdb_frame *frame = &capture->stack.frames[i];
        const struct loaded_file *loaded = layout_find(capture->layout, frame->address);
        if (!loaded || is_system_library(loaded->file->path) || is_system_source(frame->file) ||
            (i && frame[-1].address == frame->address))
            continue;
        struct key key = {0};
        key.file = loaded->file;
        key.address = frame->address - loaded->bias - (i > 0);
        size_t number = map_add(&folding->frames, &key, sizeof key);
        if (number == folding->count)
            APPEND(folding->weights, folding->count);
        folding->weights[number] += weight;
    }
}

/* One file's sampled addresses, in order, and the functions around them. */
struct survey {
    struct sampled {
        uint64_t address;
        size_t weight;
    } * sampled;
    size_t sampled_count;
    struct map starts; /* which number `functions` */
    struct function {
        size_t weight;
        struct map symbols;
    } * functions;
    size_t function_count;
};

/* A name that begins with an underscore is an alias by design, unless it is mangled. */
static void add_symbol(void *context, const struct elf_symbol *symbol)
{
    struct survey *survey = context;
    if (!symbol->is_code || (*symbol->name == '_' && !starts_with(symbol->name, "_Z")))
        return;
    size_t low = 0, weight = 0;
    for (size_t high = survey->sampled_count; low < high;)
        if (survey->sampled[(low + high) / 2].address < symbol->address)
            low = (low + high) / 2 + 1;
        else
            high = (low + high) / 2;
    for (; low < survey->sampled_count &&
           survey->sampled[low].address - symbol->address < symbol->size;
         low++)
        weight += survey->sampled[low].weight;
    if (!weight)
        return;
    size_t number = map_add(&survey->starts, &symbol->address, sizeof symbol->address);
    if (number == survey->function_count)
        APPEND(survey->functions, survey->function_count)->weight = weight;
    map_add(&survey->functions[number].symbols, symbol->name, strcspn(symbol->name, "@"));
}

/* The symbols of one constructor differ, and open64 is open. NULL unless there are several. */
static char *list_names(const struct map *symbols, struct decoder *decoder)
{
    struct map names = {0};
    struct text list = {0};
    for (size_t i = 0; symbols->count > 1 && i < symbols->count && names.count <= MOST_NAMED; i++) {
        AUTO_FREE char *demangled = decoder_demangle(decoder, symbols->keys[i].bytes);
        AUTO_FREE char *name = canonical_name(demangled);
        map_add(&names, name, strlen(name) - (ends_with(name, "64") ? 2 : 0));
    }
    for (size_t i = 0; names.count > 1 && i < names.count; i++)
        text_printf(&list, "%s%s",
                    !i                    ? ""
                    : i + 1 < names.count ? ", "
                                          : " and ",
                    i == MOST_NAMED ? "others" : (const char *)names.keys[i].bytes);
    map_deinit(&names);
    return list.data;
}

static void search_file(const struct folding *folding, const struct code_file *file,
                        struct decoder *decoder, size_t *least_weight, char **names)
{
    struct survey survey = {0};
    for (size_t i = 0; i < folding->count; i++) {
        struct key key;
        memcpy(&key, folding->frames.keys[i].bytes, sizeof key);
        if (key.file == file)
            *APPEND(survey.sampled, survey.sampled_count) =
                (struct sampled){key.address, folding->weights[i]};
    }
    array_sort(survey.sampled, survey.sampled_count, sizeof *survey.sampled, compare_uint64);
    elf_each_symbol(file->descriptor, add_symbol, &survey);
    for (struct function *it = survey.functions; it < survey.functions + survey.function_count;
         it++) {
        char *list = it->weight >= *least_weight ? list_names(&it->symbols, decoder) : NULL;
        if (list) {
            free(*names);
            *names = list;
            *least_weight = it->weight + 1;
        }
        map_deinit(&it->symbols);
    }
    free(survey.sampled);
    free(survey.functions);
    map_deinit(&survey.starts);
}

char *folding_describe(const struct folding *folding, struct decoder *decoder, size_t least_weight)
{
    struct map searched = {0};
    char *names = NULL;
    for (size_t i = 0; i < folding->count; i++) {
        struct key key;
        memcpy(&key, folding->frames.keys[i].bytes, sizeof key);
        size_t known = searched.count;
        if (map_add(&searched, &(uintptr_t){(uintptr_t)key.file}, sizeof(uintptr_t)) == known)
            search_file(folding, key.file, decoder, &least_weight, &names);
    }
    map_deinit(&searched);
    return names;
}

void folding_deinit(struct folding *folding)
{
    map_deinit(&folding->frames);
    free(folding->weights);
}
