#include "capture/matcher.h"

#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"

void matcher_init(struct matcher *matcher, const struct capture_options *options)
{
    *matcher = (struct matcher){0};
    for (const struct function_spec *spec = options->functions;
         !options->is_region && matcher->count < options->function_count; spec++)
        *APPEND(matcher->functions, matcher->count) =
            (struct sought){spec, canonical_name(spec->name)};
}

void matcher_deinit(struct matcher *matcher)
{
    for (size_t i = 0; i < matcher->count; i++) {
        free(matcher->functions[i].name);
        map_deinit(&matcher->functions[i].aliases);
    }
    free(matcher->functions);
}

void matcher_update(struct matcher *matcher, const struct finder *finder)
{
    for (size_t i = 0; i < matcher->count; i++) {
        struct sought *sought = &matcher->functions[i];
        for (const char *alias; (alias = finder_frame_name(finder, i, sought->aliases_read));
             sought->aliases_read++) {
            AUTO_FREE char *name = canonical_name(alias);
            map_add(&sought->aliases, name, strlen(name));
        }
    }
}

static bool matches(const struct sought *sought, const struct gdb_frame *frame)
{
    const char *file = sought->spec->file;
    if (file && starts_with(file, ".."))
        file = path_basename(file);
    if (!frame->function || (file && !(frame->file && path_ends_with(frame->file, file))))
        return false;
    AUTO_FREE char *name = canonical_name(frame->function);
    return name_means(sought->name, name) || map_find(&sought->aliases, name, strlen(name), NULL);
}

struct match matcher_find(const struct matcher *matcher, const struct gdb_stack *stack)
{
    for (size_t frames = stack->count; frames > 0; frames--)
        for (size_t i = 0; i < matcher->count; i++)
            if (matches(&matcher->functions[i], &stack->frames[frames - 1]))
                return (struct match){frames, i};
    return (struct match){0};
}
