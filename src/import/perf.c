/* What `perf script` prints, with any choice of fields that has `ip` and `sym`. A sample is a
 * heading and then a line for each frame, or without a call graph both on one line. */
#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"
#include "import/readers.h"

#define DIGITS "0123456789"
#define HEX DIGITS "abcdef"

enum { LONGEST_ADDRESS = 16, SHORTEST_ADDRESS = 3, HIGHEST_ID = 1 << 22 };

struct heading {
    const struct line *line; /* or NULL */
    const char *thread, *event;
    int pid, tid;
    double time;
};

struct reader {
    struct import *import;
    struct heading heading;
    struct frame *frames;
    size_t frame_count, of_other_events;
    const char *event; /* of the first sample */
    double first_time;
};

static size_t word_length(const char *word)
{
    return strcspn(word, " \t");
}

static const char *next_word(const char *word)
{
    word += word_length(word);
    return word + strspn(word, " \t");
}

static bool is_made_of(const char *word, const char *characters)
{
    return *word && strspn(word, characters) >= word_length(word);
}

/* A time and an event do. */
static bool ends_in_colon(const char *word)
{
    return *word && word[word_length(word) - 1] == ':';
}

static bool is_address(const char *word)
{
    size_t length = word_length(word);
    return is_made_of(word, HEX) && length >= SHORTEST_ADDRESS && length <= LONGEST_ADDRESS &&
           strcspn(word, DIGITS) < length;
}

/* An address, and then a name where a heading would have another field. */
static bool is_frame(const char *text)
{
    const char *name = next_word(text);
    return is_made_of(text, HEX) && word_length(text) <= LONGEST_ADDRESS && *name &&
           !ends_in_colon(name) && !is_made_of(name, DIGITS "/[]-") &&
           !(is_address(name) && *next_word(name));
}

static const char *frame_after_heading(const char *text)
{
    const char *frame = NULL;
    for (const char *word = next_word(text); *word; word = next_word(word))
        frame = ends_in_colon(word)                            ? NULL
                : !frame && is_address(word) && is_frame(word) ? word
                                                               : frame;
    return frame;
}

static bool is_source_line(const struct line *line)
{
    return line->indent && !*next_word(line->text) &&
           (line_number_in(line->text) || (ends_with(line->text, "]") && strchr(line->text, '[')));
}

static bool is_source_of_inlined(const struct line *line)
{
    return same_string(next_word(line->text), "(inlined)") && !is_made_of(line->text, HEX);
}

/* ADDRESS NAME[+0xOFFSET] [(MODULE)] */
static struct frame frame_of(struct profile *profile, const char *text, const struct line *source)
{
    AUTO_FREE char *name = xstrdup(next_word(text)),
                   *file = source ? xstrndup(source->text, word_length(source->text)) : NULL;
    char *module = NULL, *offset = NULL, *colon = file ? (char *)line_number_in(file) : NULL;
    for (char *at = name; !module && ends_with(name, ")") && (at = strstr(at, " (")); at++)
        module = strchr("/[", at[2]) || same_string(at, " (inlined)") ? at + 2 : NULL;
    if (module)
        module[-2] = module[strlen(module) - 1] = '\0';
    module = same_string(module, "inlined") || same_string(module, "[unknown]") ? NULL : module;
    if ((offset = strrchr(name, '+')) && starts_with(offset, "+0x"))
        *offset = '\0';
    uint32_t line = colon ? (uint32_t)strtoul(colon + 1, NULL, 10) : 0;
    if (colon)
        *colon = '\0';
    AUTO_FREE char *function = *name && !same_string(name, "[unknown]") ? canonical_name(name)
                               : module ? xasprintf("%s+??", path_basename(module))
                                        : xstrdup("??");
    return (struct frame){
        profile_place(profile, (struct place){function, line ? file : NULL, module, .line = line}),
        strtoull(text, NULL, 16)};
}

static int id_of(const char *digits)
{
    unsigned long id = strtoul(digits, NULL, 10);
    return id <= HIGHEST_ID ? (int)id : 0;
}

/* [THREAD] [[PID/]TID] [[CPU]] [TIME:] [PERIOD] [EVENT:]. A thread's name can end in a number. */
static struct heading heading_of(struct profile *profile, const struct line *line, const char *end)
{
    struct heading heading = {line, .time = UNKNOWN_SECONDS};
    const char *ids = NULL, *word = line->text, *after_name = NULL;
    for (; word < end && !ends_in_colon(word); word = next_word(word)) {
        bool is_id = is_made_of(word, DIGITS "/") && id_of(word),
             is_field = is_id || is_made_of(word, DIGITS "[]/-");
        ids = is_id ? word : is_field ? ids : NULL;
        after_name = is_id || (is_field && !after_name) ? word : is_field ? after_name : NULL;
    }
    size_t length = (after_name ? after_name : word) - line->text;
    while (length && strchr(" \t", line->text[length - 1]))
        length--;
    AUTO_FREE char *thread = length ? xstrndup(line->text, length) : NULL;
    heading.thread = profile_intern(profile, thread);
    const char *slash = ids ? memchr(ids, '/', word_length(ids)) : NULL;
    heading.pid = slash ? id_of(ids) : 0;
    heading.tid = ids ? id_of(slash ? slash + 1 : ids) : 0;
    for (; word < end && !heading.event; word = next_word(word)) {
        AUTO_FREE char *field = ends_in_colon(word) ? xstrndup(word, word_length(word) - 1) : NULL;
        if (field && is_made_of(field, DIGITS ".") && strlen(field) < 2 * LONGEST_ADDRESS)
            heading.time = strtod(field, NULL);
        else
            heading.event = profile_intern(profile, field);
    }
    return heading;
}

static void end_sample(struct reader *reader)
{
    const struct heading *heading = &reader->heading;
    if (!reader->import->profile->sample_count) {
        reader->event = heading->event;
        reader->first_time = heading->time;
    }
    if (!reader->frame_count && heading->line) {
        import_skip(reader->import, heading->line);
    } else if (reader->frame_count && heading->event != reader->event) {
        reader->of_other_events++;
    } else if (reader->frame_count) {
        struct sample *sample =
            import_add_sample(reader->import, (struct sample){.weight = 1,
                                                              .pid = heading->pid,
                                                              .tid = heading->tid,
                                                              .thread = heading->thread,
                                                              .frames = reader->frames,
                                                              .frame_count = reader->frame_count});
        if (reader->first_time >= 0 && heading->time >= reader->first_time)
            sample->seconds = heading->time - reader->first_time;
    }
    reader->frame_count = 0;
    reader->heading = (struct heading){.time = UNKNOWN_SECONDS};
}

/* Without headings, only blank lines tell samples apart. Returns the widest step between two lines
 * that is still within a sample: 0 if they are all alike, since each is then a sample. */
static size_t step_within_sample(const struct import *import)
{
    size_t least = SIZE_MAX, most = 0;
    for (const struct line *line = import->lines + 1; line < import->lines + import->line_count;
         line++) {
        size_t step = line->number - line[-1].number;
        if (is_frame(line->text) && (is_frame(line[-1].text) || is_source_line(line - 1) ||
                                     is_source_of_inlined(line - 1))) {
            least = step < least ? step : least;
            most = step > most ? step : most;
        }
    }
    return least < most ? least : 0;
}

/* Many a table has a number and then a word in each line. */
static bool is_from_perf(const struct import *import)
{
    size_t frames = 0;
    bool is_sure = false;
    for (const struct line *line = import->lines; line < import->lines + import->line_count;
         line++) {
        const char *frame = is_frame(line->text) ? line->text : frame_after_heading(line->text);
        frames += frame || *line->text == '#';
        is_sure |= frame && is_address(frame) &&
                   (strstr(frame, "+0x") || strstr(frame, " (/") || strstr(frame, " ([") ||
                    (word_length(frame) > SHORTEST_ADDRESS && !is_made_of(frame, DIGITS)));
    }
    return is_sure && 4 * frames >= import->line_count;
}

void read_perf_script(struct import *import)
{
    struct reader reader = {import, {.time = UNKNOWN_SECONDS}};
    const struct line *end = import->lines + (is_from_perf(import) ? import->line_count : 0);
    size_t step = step_within_sample(import);
    for (const struct line *line = import->lines; line < end; line++) {
        const char *frame = line->text;
        bool is_next_a_frame = line + 1 < end && is_frame(line[1].text), is_alone = false;
        if (*line->text == '#')
            continue;
        if (!is_frame(frame)) {
            frame = is_next_a_frame ? NULL : frame_after_heading(frame);
            is_alone = true;
            end_sample(&reader);
            reader.heading =
                heading_of(import->profile, line, frame ? frame : strchr(line->text, '\0'));
        } else if (reader.frame_count && line->number - line[-1].number > step &&
                   (step || !reader.heading.line)) {
            end_sample(&reader);
        }
        if (!frame)
            continue;
        bool has_source =
            line + 1 < end && (is_source_line(line + 1) || is_source_of_inlined(line + 1));
        *APPEND(reader.frames, reader.frame_count) =
            frame_of(import->profile, frame, has_source ? ++line : NULL);
        if (is_alone)
            end_sample(&reader);
    }
    end_sample(&reader);
    free(reader.frames);
    if (reader.of_other_events)
        profile_warn(
            import->profile,
            "left out %zu sample%s of other events than the first, %s. Record one event at a time.",
            reader.of_other_events, plural(reader.of_other_events),
            reader.event ? reader.event : "which has no name");
}
