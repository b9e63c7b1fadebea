#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

const char *scope_method_name(enum scope_method method)
{
    return method == SCOPE_BREAKPOINT ? "breakpoint" : method == SCOPE_FILTER ? "filter" : NULL;
}

void profile_init(struct profile *profile)
{
    *profile = (struct profile){0};
}

void profile_deinit(struct profile *profile)
{
    free(profile->command);
    free(profile->runs);
    free(profile->modules);
    free(profile->samples);
    free(profile->idle_threads);
    free(profile->warnings);
    free(profile->source_texts);
    histogram_deinit(&profile->scope.call_times);
    histogram_deinit(&profile->pauses);
    map_deinit(&profile->strings);
    map_deinit(&profile->places);
    map_deinit(&profile->source_keys);
    arena_deinit(&profile->arena);
    profile_init(profile);
}

const char *profile_intern(struct profile *profile, const char *string)
{
    if (!string)
        return NULL;
    size_t number = map_add(&profile->strings, string, strlen(string));
    return profile->strings.keys[number].bytes;
}

const struct place *profile_place(struct profile *profile, struct place place)
{
    struct place own;
    memset(&own, 0, sizeof own); /* the padding is part of the key */
    own.function = profile_intern(profile, place.function);
    own.file = profile_intern(profile, place.file);
    own.module = profile_intern(profile, place.module);
    own.line = place.line;
    own.offset = place.offset;
    size_t number = map_add(&profile->places, &own, sizeof own);
    return (const struct place *)profile->places.keys[number].bytes;
}

static const struct variable *copy_variables(struct profile *profile,
                                             const struct variable *variables, size_t count)
{
    struct variable *copies = arena_copy(&profile->arena, variables, count * sizeof *copies);
    for (size_t i = 0; i < count; i++) {
        copies[i].name = profile_intern(profile, copies[i].name);
        copies[i].value = profile_intern(profile, copies[i].value);
    }
    return copies;
}

struct sample *profile_add_sample(struct profile *profile, const struct sample *sample, bool idle)
{
    struct frame *frames =
        arena_copy(&profile->arena, sample->frames, sample->frame_count * sizeof *frames);
    for (size_t i = 0; i < sample->frame_count; i++) {
        frames[i].place = profile_place(profile, *frames[i].place);
        frames[i].variables =
            copy_variables(profile, frames[i].variables, frames[i].variable_count);
    }
    struct sample *own = idle ? APPEND(profile->idle_threads, profile->idle_count)
                              : APPEND(profile->samples, profile->sample_count);
    *own = *sample;
    own->id = idle ? profile->idle_count : profile->sample_count;
    own->thread = profile_intern(profile, sample->thread);
    own->watches = copy_variables(profile, sample->watches, sample->watch_count);
    own->frames = frames;
    return own;
}

void profile_add_module(struct profile *profile, struct module module)
{
    module.path = profile_intern(profile, module.path);
    module.build_id = profile_intern(profile, module.build_id);
    for (size_t i = 0; i < profile->module_count; i++)
        if (profile->modules[i].path == module.path &&
            profile->modules[i].build_id == module.build_id)
            return;
    *APPEND(profile->modules, profile->module_count) = module;
}

void profile_warn(struct profile *profile, const char *format, ...)
{
    AUTO_TEXT struct text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const char *warning = profile_intern(profile, text_string(&text));
    for (size_t i = 0; i < profile->warning_count; i++)
        if (profile->warnings[i] == warning)
            return;
    *APPEND(profile->warnings, profile->warning_count) = warning;
}

uint64_t profile_n(const struct profile *profile)
{
    uint64_t n = 0;
    for (size_t i = 0; i < profile->sample_count; i++)
        n += profile->samples[i].weight;
    return n;
}

static void set_source_key(struct source_key *key, const char *file, uint64_t line)
{
    memset(key, 0, sizeof *key);
    key->file = file;
    key->line = line;
}

void profile_add_source(struct profile *profile, const char *file, uint64_t line, const char *text)
{
    struct source_key key;
    set_source_key(&key, profile_intern(profile, file), line);
    if (map_add(&profile->source_keys, &key, sizeof key) == profile->source_count)
        *APPEND(profile->source_texts, profile->source_count) = profile_intern(profile, text);
}

const char *profile_source(const struct profile *profile, const char *file, uint64_t line)
{
    struct source_key key;
    size_t number;
    set_source_key(&key, file, line);
    return map_find(&profile->source_keys, &key, sizeof key, &number)
               ? profile->source_texts[number]
               : NULL;
}

const struct source_key *profile_source_key(const struct profile *profile, size_t index)
{
    return (const struct source_key *)profile->source_keys.keys[index].bytes;
}
