#include "profile/profile.h"

#include <stdlib.h>
#include <string.h>

#include "base/escape.h"
#include "profile/labels.h"

enum { LONGEST_COMMAND = 60 };

const char *scope_method_name(enum scope_method method)
{
    return method == SCOPE_BREAKPOINT ? "breakpoint" : method == SCOPE_FILTER ? "filter" : NULL;
}

const char *following_name(enum following following)
{
    static const char *const names[] = {
        [FOLLOWS_ALL] = "all", [FOLLOWS_SOME] = "some", [FOLLOWS_SAMPLED] = "sampled"};
    return names[following];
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
    map_deinit(&profile->warning_keys);
    profile_forget_labels(profile);
    free(profile->slowest);
    free(profile->tags);
    free(profile->places);
    map_deinit(&profile->place_keys);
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
    own.instruction = profile_intern(profile, place.instruction);
    own.line = place.line;
    own.offset = place.offset;
    own.number = map_add(&profile->place_keys, &own, offsetof(struct place, number));
    if (own.number == profile->place_count)
        *APPEND(profile->places, profile->place_count) =
            arena_copy(&profile->arena, &own, sizeof own);
    return profile->places[own.number];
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

static const struct place *marker_of(struct profile *profile, const struct sample *blocker)
{
    bool is_named = !blocker->frame_count && blocker->thread;
    AUTO_FREE char *name = xasprintf("[blocked by %s%s%s]", blocker->relation, is_named ? " " : "",
                                     is_named ? blocker->thread : "");
    return profile_place(profile, (struct place){name});
}

static struct sample copy_of(struct profile *profile, const struct sample *sample)
{
    struct frame *frames =
        arena_copy(&profile->arena, sample->frames, sample->frame_count * sizeof *frames);
    for (size_t i = 0; i < sample->frame_count; i++) {
        const struct place *place = frames[i].place;
        if (place->number >= profile->place_count || profile->places[place->number] != place)
            frames[i].place = profile_place(profile, *place);
        frames[i].variables =
            copy_variables(profile, frames[i].variables, frames[i].variable_count);
    }
    struct sample own = *sample;
    own.thread = profile_intern(profile, sample->thread);
    own.process = profile_intern(profile, sample->process);
    own.watches = copy_variables(profile, sample->watches, sample->watch_count);
    own.label = profile_intern(profile, sample->label);
    own.syscall = profile_intern(profile, sample->syscall);
    own.target = profile_intern(profile, sample->target);
    own.wait_kind = profile_intern(profile, sample->wait_kind);
    own.relation = profile_intern(profile, sample->relation);
    own.tags = arena_copy(&profile->arena, sample->tags, sample->tag_count * sizeof *own.tags);
    for (size_t i = 0; i < own.tag_count; i++)
        own.tags[i] = profile_tag(profile, own.tags[i])->name;
    own.frames = frames;
    return own;
}

struct sample *profile_add_sample(struct profile *profile, const struct sample *sample,
                                  enum sample_list list)
{
    struct sample **lists[] = {&profile->samples, &profile->idle_threads, &profile->slowest};
    size_t *counts[] = {&profile->sample_count, &profile->idle_count, &profile->slowest_count};
    struct sample copy = copy_of(profile, sample), *own = APPEND(*lists[list], *counts[list]);
    *own = copy;
    own->id = *counts[list];
    for (struct sample *waiter = own; waiter->blocker;) {
        copy = copy_of(profile, waiter->blocker);
        copy.id = own->id;
        copy.weight = own->weight;
        copy.marker = marker_of(profile, &copy);
        struct sample *blocker = arena_copy(&profile->arena, &copy, sizeof copy);
        waiter->blocker = blocker;
        waiter = blocker;
    }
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
    if (map_add(&profile->warning_keys, &warning, sizeof warning) == profile->warning_count)
        *APPEND(profile->warnings, profile->warning_count) = warning;
}

struct tag *profile_tag(struct profile *profile, const char *name)
{
    name = profile_intern(profile, name);
    for (size_t i = 0; i < profile->tag_count; i++)
        if (profile->tags[i].name == name)
            return &profile->tags[i];
    struct tag *tag = APPEND(profile->tags, profile->tag_count);
    tag->name = name;
    return tag;
}

bool sample_has_tag(const struct sample *sample, const char *tag)
{
    for (size_t i = 0; i < sample->tag_count; i++)
        if (sample->tags[i] == tag)
            return true;
    return false;
}

void profile_set_tag(struct profile *profile, struct sample *sample, const char *tag, bool present)
{
    if (sample_has_tag(sample, tag) == present)
        return;
    const char **tags = arena_alloc(&profile->arena, (sample->tag_count + 1) * sizeof *tags);
    size_t count = 0;
    for (size_t i = 0; i < sample->tag_count; i++)
        if (sample->tags[i] != tag)
            tags[count++] = sample->tags[i];
    tags[count] = tag;
    sample->tags = tags;
    sample->tag_count = count + present;
}

const struct run *profile_run_of(const struct profile *profile, const struct sample *sample)
{
    static const struct run unknown = {-1, 0, UNKNOWN_SECONDS, UNKNOWN_SECONDS, UNKNOWN_SECONDS};
    return sample->run && sample->run <= profile->run_count ? &profile->runs[sample->run - 1]
                                                            : &unknown;
}

char *profile_subject(const struct profile *profile)
{
    struct text subject = {0};
    AUTO_TEXT struct text command = {0};
    for (size_t i = 0; i < profile->command_count; i++) {
        text_add_string(&command, i ? " " : "");
        add_shell_word(&command, profile->command[i]);
    }
    if (!profile->command_count && profile->imported_from)
        text_printf(&command, "Stacks from %s", profile->imported_from);
    size_t length = text_prefix_fitting(text_string(&command), LONGEST_COMMAND);
    if (profile->scope.function)
        text_printf(&subject, "%s in ", profile->scope.function);
    text_printf(&subject, "%.*s%s", (int)length, text_string(&command),
                length < command.length ? "..." : "");
    if (profile->scope.thread)
        text_printf(&subject, ", thread %s", profile->scope.thread);
    return text_release(&subject);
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
