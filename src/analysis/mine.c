#include "analysis/mine.h"

#include <string.h>

#include "base/text.h"

static bool is_system_source(const char *file)
{
    return file && (starts_with(file, "/usr/include/") || starts_with(file, "/usr/lib/") ||
                    starts_with(file, "/rustc/") || strstr(file, "/include/c++/"));
}

static bool is_system_library(const char *module)
{
    return !module || *module == '[' || starts_with(module, "/usr/lib") ||
           starts_with(module, "/lib");
}

bool place_is_mine(const struct profile *profile, const struct place *place)
{
    bool in_executable = false;
    for (size_t i = 0; i < profile->module_count; i++)
        in_executable |=
            profile->modules[i].is_executable && profile->modules[i].path == place->module;
    return in_executable && !is_system_source(place->file);
}

bool frame_is_mine(const struct profile *profile, const struct sample *sample, size_t level)
{
    const struct place *place = sample->frames[level].place;
    const char *scope_module = sample->frames[sample->frames_in_scope - 1].place->module;
    return place_is_mine(profile, place) ||
           (place->module == scope_module && !is_system_library(scope_module) &&
            !is_system_source(place->file));
}
