#include "analysis/pattern.h"

#include <assert.h>
#include <fnmatch.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "analysis/values.h"
#include "base/function_name.h"
#include "base/number.h"
#include "base/spelling.h"
#include "base/text.h"
#include "profile/labels.h"
#include "profile/names.h"

enum kind {
    FUNCTION,
    LINE,
    MODULE,
    SYSCALL,
    WAIT,
    TAG,
    VALUE,
    LABEL,
    THREAD,
    PROCESS,
    RANK,
    STATE,
    CALL,
    KINDS
};
static const char *const prefixes[KINDS] = {
    "fn:",    "line:",   "module:",  "sys:",  "wait:",  "tag:", "value:",
    "label:", "thread:", "process:", "rank:", "state:", "call:"};
enum { WITHOUT_PREFIX = (1 << VALUE) - 1 };

static bool has(const struct pattern *pattern, enum kind kind)
{
    return pattern->kinds >> kind & 1;
}

static bool globs(const struct pattern *pattern, const char *name)
{
    return fnmatch(pattern->text, name, 0) == 0;
}

static bool is_name(const struct pattern *pattern, const char *name)
{
    return name && (pattern->is_glob ? globs(pattern, name) : same_string(pattern->text, name));
}

static bool is_path(const struct pattern *pattern, const char *path)
{
    return path && (pattern->is_glob ? globs(pattern, path) || globs(pattern, path_basename(path))
                                     : path_ends_with(path, pattern->text));
}

static bool is_function(const char *text, const char *function)
{
    AUTO_FREE char *start =
        xstrndup(text + strspn(text, ":"), strcspn(text + strspn(text, ":"), ":< "));
    return strstr(function, start) && name_means(text, function);
}

static bool is_line(const char *text, const struct place *place)
{
    const char *colon = strrchr(text, ':');
    uint64_t line;
    if (!place->file || !colon || !parse_unsigned(colon + 1, UINT32_MAX, &line))
        return place->file && path_ends_with(place->file, text);
    AUTO_FREE char *file = line == place->line ? xstrndup(text, colon - text) : NULL;
    return file && path_ends_with(place->file, file);
}

bool place_is_called(const struct place *place, const char *name)
{
    return is_function(name, place->function) || is_line(name, place);
}

/* "libc" means libc.so.6. */
static bool is_module(const struct pattern *pattern, const char *module)
{
    return is_path(pattern, module) ||
           (module && starts_with(path_basename(module), pattern->text) &&
            starts_with(path_basename(module) + strlen(pattern->text), ".") &&
            strstr(module, ".so"));
}

static const char *match_place(const struct pattern *pattern, const struct place *place)
{
    if (has(pattern, FUNCTION) && (pattern->is_glob ? globs(pattern, place->function)
                                                    : is_function(pattern->text, place->function)))
        return place->function;
    if (has(pattern, LINE) && place->file) {
        AUTO_FREE char *line =
            pattern->is_glob ? xasprintf("%s:%" PRIu64, place->file, place->line) : NULL;
        if (line ? is_path(pattern, line) || is_path(pattern, place->file)
                 : is_line(pattern->text, place))
            return place->function;
    }
    return has(pattern, MODULE) && is_module(pattern, place->module) ? path_basename(place->module)
                                                                     : NULL;
}

static void match_places(struct pattern *pattern)
{
    const struct profile *profile = pattern->profile;
    pattern_deinit(pattern);
    for (size_t i = 0; (pattern->kinds & ((1 << SYSCALL) - 1)) && i < profile->place_count; i++) {
        const char *name = match_place(pattern, profile->places[i]);
        if (name && !pattern->at_place)
            pattern->at_place = xcalloc(profile->place_count, sizeof *pattern->at_place);
        if (name)
            pattern->at_place[i] = name;
    }
}

/* A target can be a list, and a socket's has several words. */
static bool is_target(const struct pattern *pattern, const char *target)
{
    if (!target || pattern->is_glob || !*pattern->text)
        return is_path(pattern, target);
    for (const char *at = target; (at = strstr(at, pattern->text)); at++)
        if ((at == target || strchr(" /", at[-1])) && strchr(" ,", at[strlen(pattern->text)]))
            return true;
    return false;
}

static bool is_value(const struct pattern *pattern, const struct variable *variable)
{
    const char *value = value_without_address(variable->value);
    AUTO_FREE char *pair = xasprintf("%s=%s", variable->name, value);
    if (pattern->is_glob) {
        AUTO_FREE char *unquoted =
            xstrndup(value + (*value == '"'), strlen(value) - (*value == '"' && value[1] ? 2 : 0));
        return globs(pattern, pair) || globs(pattern, value) || globs(pattern, unquoted);
    }
    AUTO_FREE char *masked = strchr(pattern->text, '#') ? value_masked(value) : NULL;
    return same_string(pair, pattern->text) || same_string(value, pattern->text) ||
           ((*value == '"' || variable->by_line) && strstr(masked ? masked : value, pattern->text));
}

static const char *match_variables(const struct pattern *pattern, const struct variable *variables,
                                   size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (is_value(pattern, &variables[i]))
            return variables[i].name;
    return NULL;
}

static bool is_of_process(const struct pattern *pattern, const struct sample *sample,
                          const struct run *run)
{
    AUTO_FREE char *part = xasprintf("*%s*", pattern->text);
    bool is_number = !pattern->text[strspn(pattern->text, "0123456789")];
    return thread_matches(is_number ? pattern->text : part, sample->pid,
                          is_number ? NULL : sample->process) ||
           is_path(pattern, run->file) || is_name(pattern, run->host);
}

static bool is_label(const struct pattern *pattern, const char *label)
{
    AUTO_FREE char *group =
        label && strchr(pattern->text, '#') ? label_group_name(pattern->profile, label) : NULL;
    return is_name(pattern, label) || is_name(pattern, group);
}

static bool is_call(const struct pattern *pattern, uint64_t call)
{
    uint64_t number;
    return call && parse_unsigned(pattern->text, UINT64_MAX, &number) && number == call;
}

static const char *match_one(const struct pattern *pattern, const struct sample *sample)
{
    assert(pattern->text);
    if (has(pattern, SYSCALL) && is_name(pattern, sample->syscall))
        return sample->syscall;
    if (has(pattern, WAIT) && is_target(pattern, sample->target))
        return sample->target;
    if (has(pattern, WAIT) && is_name(pattern, sample->wait_kind))
        return sample->wait_kind;
    if (has(pattern, LABEL) && is_label(pattern, sample->label))
        return sample->label;
    if (has(pattern, CALL) && is_call(pattern, sample->call))
        return pattern->text;
    if (has(pattern, THREAD) && thread_matches(pattern->text, sample->tid, sample->thread))
        return pattern->text;
    const struct run *run = profile_run_of(pattern->profile, sample);
    if (has(pattern, PROCESS) && is_of_process(pattern, sample, run))
        return pattern->text;
    if (has(pattern, RANK) && is_name(pattern, run->rank))
        return pattern->text;
    if (has(pattern, STATE) && is_name(pattern, sample->waiting ? "waiting" : "running"))
        return pattern->text;
    for (size_t i = 0; has(pattern, TAG) && i < sample->tag_count; i++)
        if (is_name(pattern, sample->tags[i]))
            return sample->tags[i];
    size_t depth = pattern->only_in_scope ? sample->frames_in_scope : sample->frame_count;
    for (size_t level = depth; pattern->at_place && level-- > 0;)
        if (pattern->at_place[sample->frames[level].place->number])
            return pattern->at_place[sample->frames[level].place->number];
    const char *name =
        has(pattern, VALUE) ? match_variables(pattern, sample->watches, sample->watch_count) : NULL;
    for (size_t level = depth; has(pattern, VALUE) && !name && level-- > 0;)
        name = match_variables(pattern, sample->frames[level].variables,
                               sample->frames[level].variable_count);
    return name;
}

const char *pattern_match(const struct pattern *pattern, const struct sample *sample)
{
    const char *name = pattern->is_of_blockers ? NULL : match_one(pattern, sample);
    for (const struct sample *it = sample->blocker; pattern->is_of_blockers && it && !name;
         it = it->blocker)
        name = match_one(pattern, it);
    return name;
}

static bool matches_any(const struct pattern *pattern)
{
    for (size_t i = 0; i < pattern->profile->sample_count; i++)
        if (pattern_match(pattern, &pattern->profile->samples[i]))
            return true;
    return false;
}

void pattern_init(struct pattern *pattern, const struct profile *profile, const char *typed)
{
    *pattern = (struct pattern){profile, typed, typed, WITHOUT_PREFIX};
    pattern->is_of_blockers = starts_with(typed, "blocker:") && !starts_with(typed, "blocker::");
    pattern->text = typed += pattern->is_of_blockers ? strlen("blocker:") : 0;
    for (enum kind kind = 0; kind < KINDS; kind++) {
        if (starts_with(typed, prefixes[kind]) && typed[strlen(prefixes[kind])] != ':') {
            pattern->text += strlen(prefixes[kind]);
            pattern->kinds = 1U << kind;
        }
    }
    match_places(pattern);
    if (strpbrk(pattern->text, "*?[") && !matches_any(pattern)) {
        pattern->is_glob = true;
        match_places(pattern);
    }
}

void pattern_deinit(struct pattern *pattern)
{
    free(pattern->at_place);
    pattern->at_place = NULL;
}

static void consider(struct suggestions *close, struct map *considered, bool wanted,
                     const char *name)
{
    size_t count = considered->count;
    if (wanted && name && map_add(considered, &name, sizeof name) == count)
        suggestions_consider(close, name);
}

char *pattern_complaint(const struct pattern *pattern)
{
    if (matches_any(pattern))
        return NULL;
    const struct profile *profile = pattern->profile;
    if (profile->imported_from && !(pattern->kinds & ~(1 << SYSCALL | 1 << WAIT | 1 << STATE)))
        return xasprintf("%s matches no sample: stacks from other tools do not say what they wait "
                         "on. Name a function.",
                         pattern->typed);
    struct pattern of_blockers = *pattern;
    of_blockers.is_of_blockers = true;
    if (matches_any(&of_blockers))
        return xasprintf("%s matches no sample, but blocker:%s does.", pattern->typed,
                         pattern->typed);
    if (has(pattern, CALL))
        return xasprintf(
            "%s matches no sample. `calls` in the review lists the slowest calls, with "
            "their numbers and how many samples each has.",
            pattern->typed);
    struct suggestions close = {.typed = pattern->text};
    struct map considered = {0};
    for (const struct sample *sample = profile->samples;
         sample < profile->samples + profile->sample_count; sample++) {
        consider(&close, &considered, has(pattern, SYSCALL), sample->syscall);
        consider(&close, &considered, has(pattern, WAIT),
                 sample->target ? path_basename(sample->target) : NULL);
        consider(&close, &considered, has(pattern, LABEL), sample->label);
        consider(&close, &considered, has(pattern, THREAD), sample->thread);
        consider(&close, &considered, has(pattern, STATE), sample->waiting ? "waiting" : "running");
    }
    for (size_t i = 0; i < profile->tag_count; i++)
        consider(&close, &considered, has(pattern, TAG), profile->tags[i].name);
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        AUTO_FREE char *line =
            place->file ? xasprintf("%s:%" PRIu64, path_basename(place->file), place->line) : NULL;
        consider(&close, &considered, has(pattern, FUNCTION), place->function);
        consider(&close, &considered, has(pattern, MODULE),
                 place->module ? path_basename(place->module) : NULL);
        if (line && has(pattern, LINE) && strchr(pattern->text, '.'))
            suggestions_consider(&close, line);
    }
    map_deinit(&considered);
    AUTO_FREE char *question = suggestions_finish(&close);
    return xasprintf("%s matches no sample.%s", pattern->typed, question);
}
