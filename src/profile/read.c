#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "base/xml_reader.h"
#include "profile/file.h"
#include "profile/labels.h"

struct draft {
    struct sample sample;
    struct frame *frames;
    struct variable *variables, *watches;
    size_t variable_count;
    const char **tags;
    uint64_t callers;
};

struct reading {
    struct profile *profile;
    bool has_root, has_scope, is_newer, by_line;
    uint64_t stated_n, n;
    const struct place **places;
    size_t place_count;
    struct histogram *histogram;
    const char *source_file, *variable_name;
    uint64_t source_line;
    struct draft drafts[1 + MOST_BLOCKERS], *draft; /* a sample and its blockers; the open one */
    size_t blocker_count;
    struct text scratch;
    const struct element *open[XML_MAX_DEPTH + 1];
    size_t depth;
};

static const char *decode(struct reading *reading, const char *text)
{
    if (!text || !strchr(text, '\\'))
        return profile_intern(reading->profile, text);
    text_truncate(&reading->scratch, 0);
    for (; *text; text++) {
        char byte = *text;
        if (starts_with(text, "\\x") && isxdigit((unsigned char)text[2]) &&
            isxdigit((unsigned char)text[3]) && !starts_with(text, "\\x00")) {
            byte = (char)strtol((char[]){text[2], text[3], '\0'}, NULL, 16);
            text += 3;
        } else if (starts_with(text, "\\\\")) {
            text++;
        }
        text_add_char(&reading->scratch, byte);
    }
    return profile_intern(reading->profile, text_string(&reading->scratch));
}

static void start_root(struct xml_reader *xml, struct reading *reading)
{
    reading->has_root = true;
    xml_required(xml, "format");
    uint64_t format = xml_unsigned(xml, "format", UINT64_MAX, PROFILE_FORMAT);
    if (format > PROFILE_FORMAT) {
        reading->is_newer = true;
        xml_fail(xml, "it has format %" PRIu64 ", and this one reads up to %d", format,
                 PROFILE_FORMAT);
    } else if (format == 0) {
        xml_fail(xml, "there is no format 0");
    }
    reading->profile->seed = xml_unsigned(xml, "seed", UINT64_MAX, 0);
}

static void end_word(struct reading *reading, const char *text)
{
    *APPEND(reading->profile->command, reading->profile->command_count) = decode(reading, text);
}

static void end_warning(struct reading *reading, const char *text)
{
    profile_warn(reading->profile, "%s", decode(reading, text));
}

static void read_following(struct xml_reader *xml, struct scope *scope)
{
    const char *followed = xml_attribute(xml, "followed");
    scope->following = !followed && scope->method == SCOPE_BREAKPOINT ? FOLLOWS_ALL : FOLLOWS_NONE;
    for (enum following known = FOLLOWS_ALL; known <= FOLLOWS_SAMPLED; known++)
        scope->following = same_string(followed, following_name(known)) ? known : scope->following;
    scope->has_every_call =
        scope->following == FOLLOWS_ALL || xml_unsigned(xml, "every-call", 1, 0);
    scope->calls =
        xml_unsigned(xml, scope->has_every_call ? "calls" : "calls-seen", UINT64_C(1) << 48, 0);
    scope->has_labels_from_within = xml_unsigned(xml, "labels-within", 1, 0);
    scope->followed_share = xml_real(xml, "followed-share", 0);
    scope->surely_found = xml_real(xml, "surely-found", 0);
}

static void start_scope(struct xml_reader *xml, struct reading *reading)
{
    struct scope *scope = &reading->profile->scope;
    const char *method = xml_attribute(xml, "method");
    reading->has_scope = true;
    scope->function = decode(reading, xml_attribute(xml, "function"));
    scope->thread = decode(reading, xml_attribute(xml, "thread"));
    scope->condition = decode(reading, xml_attribute(xml, "if"));
    reading->profile->imported_from = decode(reading, xml_attribute(xml, "imported-from"));
    scope->method = same_string(method, "breakpoint") ? SCOPE_BREAKPOINT
                    : same_string(method, "filter")   ? SCOPE_FILTER
                                                      : SCOPE_NONE;
    if (method && scope->method == SCOPE_NONE)
        xml_fail(xml, "the method \"%.40s\" is unknown", method);
    scope->slower_than = xml_real(xml, "slower-than", 0);
    scope->seconds = xml_real(xml, "seconds", UNKNOWN_SECONDS);
    scope->stop_seconds = xml_real(xml, "stop-seconds", 0);
    scope->dropped_seconds = xml_real(xml, "dropped-seconds", 0);
    read_following(xml, scope);
    reading->profile->lacks_sample_count = xml_unsigned(xml, "no-ranges", 1, 0);
    reading->stated_n = xml_unsigned(xml, "n", PROFILE_MAX_SAMPLES, 0);
}

static void start_call_times(struct xml_reader *xml, struct reading *reading)
{
    reading->histogram = &reading->profile->scope.call_times;
    reading->histogram->max = xml_real(xml, "max", 0);
}

static void start_pauses(struct xml_reader *xml, struct reading *reading)
{
    reading->histogram = &reading->profile->pauses;
    reading->histogram->max = xml_real(xml, "max", 0);
}

static void start_bin(struct xml_reader *xml, struct reading *reading)
{
    histogram_add_bin(reading->histogram, xml_unsigned(xml, "count", UINT64_C(1) << 40, 0),
                      xml_real(xml, "total", 0));
}

static void start_run(struct xml_reader *xml, struct reading *reading)
{
    *APPEND(reading->profile->runs, reading->profile->run_count) = (struct run){
        .exit_code =
            xml_attribute(xml, "exit-code") ? (int)xml_unsigned(xml, "exit-code", 255, 0) : -1,
        .signal = (int)xml_unsigned(xml, "signal", 127, 0),
        .wall_seconds = xml_real(xml, "wall", UNKNOWN_SECONDS),
        .user_seconds = xml_real(xml, "user", UNKNOWN_SECONDS),
        .system_seconds = xml_real(xml, "system", UNKNOWN_SECONDS),
        .call_seconds = xml_real(xml, "call-seconds", 0),
        .calls = xml_unsigned(xml, "calls", UINT64_C(1) << 48, 0),
        .max_rss_kb = xml_unsigned(xml, "max-rss-kb", INT64_MAX, 0),
        .minor_faults = xml_unsigned(xml, "minor-faults", INT64_MAX, 0),
        .major_faults = xml_unsigned(xml, "major-faults", INT64_MAX, 0),
        .context_switches = xml_unsigned(xml, "context-switches", INT64_MAX, 0),
        .host = decode(reading, xml_attribute(xml, "host")),
        .rank = decode(reading, xml_attribute(xml, "rank")),
        .file = decode(reading, xml_attribute(xml, "file"))};
}

static void start_module(struct xml_reader *xml, struct reading *reading)
{
    *APPEND(reading->profile->modules, reading->profile->module_count) = (struct module){
        decode(reading, xml_required(xml, "path")), decode(reading, xml_attribute(xml, "build-id")),
        xml_unsigned(xml, "executable", 1, 0)};
}

static void start_source(struct xml_reader *xml, struct reading *reading)
{
    reading->source_file = decode(reading, xml_required(xml, "file"));
}

static void start_line(struct xml_reader *xml, struct reading *reading)
{
    reading->source_line = xml_unsigned(xml, "number", UINT_MAX, 0);
}

static void end_line(struct reading *reading, const char *text)
{
    profile_add_source(reading->profile, reading->source_file, reading->source_line,
                       decode(reading, text));
}

static void start_place(struct xml_reader *xml, struct reading *reading)
{
    if (xml_unsigned(xml, "id", SIZE_MAX, 0) != reading->place_count + 1)
        xml_fail(xml, "this <place> should have id=\"%zu\"", reading->place_count + 1);
    struct place place = {.function = decode(reading, xml_required(xml, "function")),
                          .file = decode(reading, xml_attribute(xml, "file")),
                          .module = decode(reading, xml_attribute(xml, "module")),
                          .instruction = decode(reading, xml_attribute(xml, "instruction")),
                          .line = xml_unsigned(xml, "line", UINT_MAX, 0),
                          .offset = xml_unsigned(xml, "offset", UINT64_MAX, 0)};
    *APPEND(reading->places, reading->place_count) = profile_place(reading->profile, place);
}

static void start_draft(struct xml_reader *xml, struct reading *reading)
{
    reading->draft->sample = (struct sample){
        .weight = (unsigned)xml_unsigned(xml, "weight", PROFILE_MAX_SAMPLES, 1),
        .run = (unsigned)xml_unsigned(xml, "run", UINT_MAX, 0),
        .seconds = xml_real(xml, "seconds", UNKNOWN_SECONDS),
        .pid = (int)xml_unsigned(xml, "pid", INT_MAX, 0),
        .tid = (int)xml_unsigned(xml, "tid", INT_MAX, 0),
        .thread = decode(reading, xml_attribute(xml, "thread")),
        .process = decode(reading, xml_attribute(xml, "process")),
        .call = xml_unsigned(xml, "call", INT64_MAX, 0),
        .call_seconds = xml_real(xml, "call-seconds", UNKNOWN_SECONDS),
        .call_began = xml_real(xml, "call-began", 0),
        .call_is_partial = xml_unsigned(xml, "at-least", 1, 0),
        .clump = xml_real(xml, "clump", 0),
        .label = decode(reading, xml_attribute(xml, "label")),
        .cpu_seconds = xml_real(xml, "thread-cpu", UNKNOWN_SECONDS),
        .syscall = decode(reading, xml_attribute(xml, "syscall")),
        .target = decode(reading, xml_attribute(xml, "target")),
        .waiting = xml_unsigned(xml, "waiting", 1, 0) && xml_required(xml, "syscall"),
        .wait_kind = decode(reading, xml_attribute(xml, "wait-kind")),
        .is_asleep = xml_unsigned(xml, "asleep", 1, 0),
        .ready = fmin(1, xml_real(xml, "ready", 0)),
        .bytes = xml_unsigned(xml, "bytes", UINT64_MAX, 0),
        .looked_at = xml_unsigned(xml, "looked-at", 1, 0),
        .truncated = xml_unsigned(xml, "truncated", 1, 0)};
    reading->draft->callers = xml_unsigned(xml, "callers", UINT_MAX, 0);
    reading->draft->variable_count = 0;
    if (!reading->draft->sample.weight)
        xml_fail(xml, "a sample's weight cannot be 0");
    if (reading->n > PROFILE_MAX_SAMPLES)
        xml_fail(xml, "there are more than %d samples", PROFILE_MAX_SAMPLES);
}

static void start_sample(struct xml_reader *xml, struct reading *reading)
{
    reading->draft = reading->drafts;
    reading->blocker_count = 0;
    start_draft(xml, reading);
}

static void start_blocker(struct xml_reader *xml, struct reading *reading)
{
    if (reading->blocker_count == MOST_BLOCKERS) {
        xml_fail(xml, "a sample has more than %d blockers", MOST_BLOCKERS);
        return;
    }
    reading->draft = &reading->drafts[++reading->blocker_count];
    start_draft(xml, reading);
    struct sample *blocker = &reading->draft->sample;
    blocker->relation = decode(reading, xml_required(xml, "relation"));
    blocker->is_deadlock = xml_unsigned(xml, "deadlock", 1, 0);
    blocker->is_unfollowed = xml_unsigned(xml, "unfollowed", 1, 0);
}

static void end_blocker(struct reading *reading, const char *text)
{
    (void)text;
    reading->draft = reading->drafts;
}

static void complete(struct draft *draft)
{
    struct sample *sample = &draft->sample;
    for (size_t i = 0, first = 0; i < sample->frame_count; i++) {
        if (draft->frames[i].variable_count)
            draft->frames[i].variables = &draft->variables[first];
        first += draft->frames[i].variable_count;
    }
    sample->frames = draft->frames;
    sample->watches = draft->watches;
    sample->tags = draft->tags;
    sample->frames_in_scope =
        sample->frame_count - (draft->callers < sample->frame_count ? draft->callers : 0);
}

static void add_sample(struct reading *reading, enum sample_list list)
{
    for (size_t i = 0; i <= reading->blocker_count; i++) {
        complete(&reading->drafts[i]);
        reading->drafts[i].sample.blocker =
            i < reading->blocker_count ? &reading->drafts[i + 1].sample : NULL;
    }
    profile_add_sample(reading->profile, &reading->drafts->sample, list);
}

static void start_cpu(struct xml_reader *xml, struct reading *reading)
{
    reading->profile->scope.cpu = (struct scope_cpu){
        true, fmin(1, xml_real(xml, "kernel-share", 0)), xml_real(xml, "faults-per-second", 0),
        xml_real(xml, "throttled-seconds", 0), (unsigned)xml_unsigned(xml, "count", INT_MAX, 0)};
}

static void end_sample(struct reading *reading, const char *text)
{
    (void)text;
    add_sample(reading, AS_SAMPLE);
    reading->n += reading->draft->sample.weight;
}

static void end_idle_thread(struct reading *reading, const char *text)
{
    (void)text;
    add_sample(reading, AS_IDLE_THREAD);
}

static void end_slow_call(struct reading *reading, const char *text)
{
    (void)text;
    add_sample(reading, AS_SLOW_CALL);
}

static void start_frame(struct xml_reader *xml, struct reading *reading)
{
    size_t id = xml_unsigned(xml, "place", SIZE_MAX, 0);
    if (id == 0 || id > reading->place_count)
        xml_fail(xml, "this <frame> has a place that no <place> before it defines");
    else
        *APPEND(reading->draft->frames, reading->draft->sample.frame_count) =
            (struct frame){.place = reading->places[id - 1],
                           .address = xml_unsigned(xml, "address", UINT64_MAX, 0)};
}

static void start_variable(struct xml_reader *xml, struct reading *reading)
{
    reading->variable_name = decode(reading, xml_required(xml, "name"));
    reading->by_line = xml_unsigned(xml, "by-line", 1, 0);
}

static void end_local(struct reading *reading, const char *text)
{
    *APPEND(reading->draft->variables, reading->draft->variable_count) =
        (struct variable){reading->variable_name, decode(reading, text), false};
    reading->draft->frames[reading->draft->sample.frame_count - 1].variable_count++;
}

static void end_argument(struct reading *reading, const char *text)
{
    end_local(reading, text);
    reading->draft->variables[reading->draft->variable_count - 1].argument = true;
}

static void end_watch(struct reading *reading, const char *text)
{
    *APPEND(reading->draft->watches, reading->draft->sample.watch_count) = (struct variable){
        reading->variable_name, decode(reading, text), .by_line = reading->by_line};
}

static void end_tagged(struct reading *reading, const char *text)
{
    *APPEND(reading->draft->tags, reading->draft->sample.tag_count) = decode(reading, text);
}

static void start_tag(struct xml_reader *xml, struct reading *reading)
{
    profile_tag(reading->profile, decode(reading, xml_required(xml, "name")))->by_eye =
        xml_unsigned(xml, "by-eye", 1, 0);
}

static void start_label(struct xml_reader *xml, struct reading *reading)
{
    struct label *label =
        profile_label(reading->profile, decode(reading, xml_required(xml, "name")));
    label->calls = xml_unsigned(xml, "calls", UINT64_C(1) << 48, 0);
    label->seconds = xml_real(xml, "seconds", 0);
}

static void start_label_group(struct xml_reader *xml, struct reading *reading)
{
    struct label_group *group =
        profile_label_group(reading->profile, decode(reading, xml_required(xml, "name")));
    group->calls = xml_unsigned(xml, "calls", UINT64_C(1) << 48, 0);
    group->times.max = xml_real(xml, "max", 0);
    reading->histogram = &group->times;
}

/* A profile from before labels were grouped has their counts, though not their times. */
static void group_old_labels(struct profile *profile)
{
    for (size_t i = 0; i < profile->label_count; i++) {
        AUTO_FREE char *name = label_group_name(profile, profile->labels[i].name);
        profile_label_group(profile, name)->calls += profile->labels[i].calls;
    }
}

static const struct element {
    const char *name, *parent;
    void (*start)(struct xml_reader *xml, struct reading *reading);
    void (*end)(struct reading *reading, const char *text);
} elements[] = {
    {"local", "frame", start_variable, end_local},
    {"argument", "frame", start_variable, end_argument},
    {"frame", "sample", start_frame, NULL},
    {"frame", "blocker", start_frame, NULL},
    {"blocker", "sample", start_blocker, end_blocker},
    {"blocker", "idle-thread", start_blocker, end_blocker},
    {"frame", "idle-thread", start_frame, NULL},
    {"frame", "slow-call", start_frame, NULL},
    {"watch", "slow-call", start_variable, end_watch},
    {"slow-call", "midstride", start_sample, end_slow_call},
    {"label-group", "midstride", start_label_group, NULL},
    {"bin", "label-group", start_bin, NULL},
    {"watch", "sample", start_variable, end_watch},
    {"watch", "idle-thread", start_variable, end_watch},
    {"sample", "midstride", start_sample, end_sample},
    {"idle-thread", "midstride", start_sample, end_idle_thread},
    {"tagged", "sample", NULL, end_tagged},
    {"tag", "midstride", start_tag, NULL},
    {"label", "midstride", start_label, NULL},
    {"place", "midstride", start_place, NULL},
    {"line", "source", start_line, end_line},
    {"source", "midstride", start_source, NULL},
    {"module", "midstride", start_module, NULL},
    {"warning", "midstride", NULL, end_warning},
    {"run", "midstride", start_run, NULL},
    {"bin", "pauses", start_bin, NULL},
    {"bin", "call-times", start_bin, NULL},
    {"cpu", "midstride", start_cpu, NULL},
    {"pauses", "midstride", start_pauses, NULL},
    {"call-times", "midstride", start_call_times, NULL},
    {"scope", "midstride", start_scope, NULL},
    {"word", "midstride", NULL, end_word},
    {"midstride", "", start_root, NULL},
};

/* Elements that a later release added, with all that is in them, are passed over. */
static void on_start(struct xml_reader *xml, void *context, const char *name, const char *parent)
{
    struct reading *reading = context;
    const struct element *element = NULL;
    bool parent_is_known = reading->depth == 0 || reading->open[reading->depth - 1];
    for (size_t i = 0; parent_is_known && !element && i < COUNT_OF(elements); i++)
        if (strcmp(elements[i].name, name) == 0 && strcmp(elements[i].parent, parent) == 0)
            element = &elements[i];
    if (!element && reading->depth == 0)
        xml_fail(xml, "it starts with <%.40s>, not <midstride>", name);
    reading->open[reading->depth++] = element;
    if (element && element->start)
        element->start(xml, reading);
}

static void on_end(struct xml_reader *xml, void *context, const char *name, const char *text)
{
    (void)xml, (void)name;
    struct reading *reading = context;
    const struct element *element = reading->open[--reading->depth];
    if (element && element->end)
        element->end(reading, text);
}

static void keep_whole_samples(struct reading *reading, const char *name)
{
    if (reading->stated_n > reading->n && reading->profile->scope.seconds > 0)
        reading->profile->scope.seconds *= (double)reading->n / reading->stated_n;
    profile_warn(reading->profile,
                 "%s was cut short: these are the first %" PRIu64 " of its %" PRIu64
                 " samples. A profile that was cut short may miss what the program did later.",
                 name, reading->n, reading->stated_n);
}

bool profile_read(struct profile *profile, FILE *stream, const char *name, struct error *error)
{
    struct reading reading = {.profile = profile};
    enum xml_result result =
        xml_read(stream, &(struct xml_handlers){on_start, on_end}, &reading, error);
    free(reading.places);
    for (struct draft *draft = reading.drafts; draft <= reading.drafts + MOST_BLOCKERS; draft++) {
        free(draft->frames);
        free(draft->variables);
        free(draft->watches);
        free(draft->tags);
    }
    text_deinit(&reading.scratch);

    if (ferror(stream))
        return fail(error, "cannot read %s: %s. Name a profile that `midstride run` saved.", name,
                    error->message);
    if (reading.is_newer)
        return fail(error, "%s is from a newer midstride (%s). Upgrade to read it.", name,
                    error->message);
    if (!reading.has_root)
        return fail(error, "%s is not a midstride profile (%s). `midstride run` saves one.", name,
                    error->message);
    if (result == XML_READ_FAILED || !reading.has_scope)
        return fail(error,
                    "%s is damaged (%s). Use an earlier copy, such as %s.old, or record again.",
                    name, result == XML_READ_WHOLE ? "it has no <scope>" : error->message, name);
    if (result == XML_READ_CUT_SHORT)
        keep_whole_samples(&reading, name);
    if (!profile->label_group_count)
        group_old_labels(profile);
    return true;
}
