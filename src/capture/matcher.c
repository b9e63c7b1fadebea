#include "capture/matcher.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "gdb/breakpoints.h"

void matcher_init(struct matcher *matcher, const struct function_spec *function)
{
    *matcher = (struct matcher){.function = function};
    if (function->name)
        matcher->wanted = canonical_name(function->name);
}

void matcher_deinit(struct matcher *matcher)
{
    free(matcher->wanted);
    map_deinit(&matcher->aliases);
}

static void add_alias(void *aliases, const char *function)
{
    AUTO_FREE char *name = canonical_name(function);
    map_add(aliases, name, strlen(name));
}

void matcher_update(struct matcher *matcher, struct gdb *gdb, uint64_t code_version)
{
    if (matcher->wanted && matcher->version != code_version)
        gdb_resolve_function(gdb, matcher->function->file, matcher->function->name, add_alias,
                             &matcher->aliases);
    matcher->version = code_version;
}

static bool matches(const struct matcher *matcher, const struct gdb_frame *frame)
{
    const char *file = matcher->function->file;
    if (!frame->function ||
        (file &&
         !(frame->file &&
           path_ends_with(frame->file, starts_with(file, "..") ? path_basename(file) : file))))
        return false;
    AUTO_FREE char *name = canonical_name(frame->function);
    return name_means(matcher->wanted, name) ||
           map_find(&matcher->aliases, name, strlen(name), NULL);
}

size_t matcher_frames_in_scope(const struct matcher *matcher, const struct gdb_stack *stack)
{
    size_t count = matcher->wanted ? stack->count : 0;
    while (count && !matches(matcher, &stack->frames[count - 1]))
        count--;
    return count;
}
