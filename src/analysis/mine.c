#include "analysis/mine.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"
#include "profile/names.h"

/* Other tools do not say which module a frame with a line is in. */
static bool looks_like_glibc(const struct place *place)
{
    return *place->function == '_' || same_string(place->function, "start_thread") ||
           (place->file && (strstr(place->file, "sysdeps/") || strstr(place->file, "malloc/")));
}

/* The wanted path's components may stand anywhere in the whole one. */
static bool is_within(const char *whole, const char *path)
{
    while (starts_with(path, "./") && path[2])
        path += 2;
    size_t length = strlen(path) - (path[0] && path[1] && ends_with(path, "/"));
    for (const char *at = whole; at && *at; at++)
        if (strncmp(at, path, length) == 0 && (at == whole || (at[-1] == '/' && *path != '/')) &&
            (!at[length] || at[length] == '/' || starts_with(at + length, ".so") ||
             length == (*path == '/')))
            return true;
    return whole && (fnmatch(path, whole, 0) == 0 || fnmatch(path, path_basename(whole), 0) == 0);
}

static bool is_under(const struct place *place, const char *path)
{
    return is_within(place->file, path) ||
           (is_within(place->module, path) && !is_system_source(place->file));
}

bool path_has_code(const struct profile *profile, const char *path)
{
    for (size_t i = 0; i < profile->place_count; i++)
        if (is_under(profile->places[i], path))
            return true;
    return false;
}

bool *places_that_are_mine(const struct profile *profile, const char *const paths[],
                           size_t path_count)
{
    struct map modules = {0};
    for (size_t i = 0; i < profile->module_count; i++)
        if (profile->modules[i].is_executable)
            map_add(&modules, &profile->modules[i].path, sizeof(char *));
    for (size_t i = 0; profile->scope.function && i < profile->sample_count; i++) {
        const struct sample *sample = &profile->samples[i];
        const char *module =
            sample->frame_count ? sample->frames[sample->frames_in_scope - 1].place->module : NULL;
        if (!is_system_library(module))
            map_add(&modules, &module, sizeof module);
    }
    bool *mine = xcalloc(profile->place_count, sizeof *mine);
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        mine[i] = !path_count && map_find(&modules, &place->module, sizeof(char *), NULL) &&
                  !is_system_source(place->file);
        mine[i] |= !path_count && profile->imported_from && place->file &&
                   !is_system_source(place->file) && !looks_like_glibc(place) &&
                   (!place->module || !is_system_library(place->module));
        for (size_t j = 0; j < path_count; j++)
            mine[i] |= is_under(place, paths[j]);
    }
    map_deinit(&modules);
    return mine;
}
