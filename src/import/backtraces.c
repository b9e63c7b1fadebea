/* GDB's `bt`, `bt full` and `thread apply all bt`, and eu-stack, which all number their frames. */
#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"
#include "import/readers.h"

#define DIGITS "0123456789"

enum { MOST_LINES_OF_A_PART = 500 };

struct reader {
    struct import *import;
    const struct line *next, *end;
    struct sample thread; /* what the last heading said */
    struct map numbers, threads;
    /* The stack being read. */
    struct frame *frames;
    size_t frame_count, last_level;
    struct arena arena;
    bool truncated, needs_callers;
};

/* After these, GDB prints frame 0 by itself. */
static bool announces_a_frame(const char *text)
{
    static const char *const prefixes[] = {"Core was generated", "Program terminated with",
                                           "[Switching to thread", "Run till exit", NULL};
    return starts_with_any(text, prefixes);
}

/* Whether frame 0, if it stays alone, came from `frame` or `down` and not from `bt`. */
static bool may_be_no_backtrace(const struct import *import, const struct line *first,
                                const struct frame_line *frame)
{
    const struct line *before = first > import->lines ? first - 1 : first;
    return announces_a_frame(before->text) ||
           ((first->after_prompt || before->after_prompt) && !same_string(frame->function, "main"));
}

static bool is_source_echo(const char *text)
{
    text += starts_with(text, "warning: ") ? strlen("warning: ") : 0;
    return isdigit((unsigned char)*text) && text[strspn(text, DIGITS)] == '\t';
}

/* What the tools themselves say between stacks is not worth a warning. */
static bool is_chatter(const struct line *line)
{
    static const char *const prefixes[] = {"[New ",
                                           "[Thread ",
                                           "[LWP ",
                                           "[Inferior ",
                                           "[Switching ",
                                           "[Detaching ",
                                           "[Current ",
                                           "GNU gdb",
                                           "Copyright (C)",
                                           "License GPL",
                                           "This is free software",
                                           "There is NO WARRANTY",
                                           "Type \"",
                                           "This GDB was",
                                           "For bug reporting",
                                           "<http",
                                           "Find the GDB manual",
                                           "For help,",
                                           "Reading symbols",
                                           "Loaded symbols",
                                           "(No debugging symbols",
                                           "Attaching to",
                                           "Detaching",
                                           "Using host libthread_db",
                                           "Starting program",
                                           "Program received",
                                           "Continuing.",
                                           "^C",
                                           "A debugging session",
                                           "Inferior ",
                                           "Quit anyway",
                                           "┏",
                                           "┃",
                                           "┗",
                                           "+-----",
                                           "| ",
                                           "warning: ",
                                           "of file ",
                                           "Use `info auto-load",
                                           "TS ",
                                           NULL};
    const char *text = line->text;
    return line->after_prompt || starts_with_any(text, prefixes) || announces_a_frame(text) ||
           is_source_echo(text) || same_string(text, "quit") ||
           (starts_with(text, "Thread ") && strstr(text, "received signal"));
}

static void end_stack(struct reader *reader)
{
    struct sample sample = reader->thread;
    sample.weight = 1;
    sample.frames = reader->frames;
    sample.frame_count = reader->frame_count;
    sample.truncated = reader->truncated;
    if (reader->frame_count > 1 ||
        (reader->frame_count && (reader->truncated || !reader->needs_callers)))
        import_add_sample(reader->import, sample);
    reader->frame_count = 0;
    reader->truncated = false;
    arena_deinit(&reader->arena);
}

/* What follows "#N ", or NULL. */
static const char *after_level(const char *text, size_t *level)
{
    size_t digits = *text == '#' ? strspn(text + 1, DIGITS) : 0;
    if (!digits || !isblank((unsigned char)text[1 + digits]))
        return NULL;
    *level = strtoul(text + 1, NULL, 10);
    return text + 1 + digits + strspn(text + 1 + digits, " \t");
}

static int id_after(const char *text, const char *word)
{
    const char *at = strstr(text, word);
    unsigned long id = at ? strtoul(at + strlen(word), NULL, 10) : 0;
    return id <= INT_MAX ? (int)id : 0;
}

static bool is_thread_heading(const char *text)
{
    return (starts_with(text, "Thread ") && id_after(text, "Thread ") && ends_with(text, "):")) ||
           ((starts_with(text, "TID ") || starts_with(text, "PID ")) && id_after(text, "ID "));
}

/* The line that may belong to the part before it, or NULL. */
static const struct line *line_that_may_go_on(const struct reader *reader, const struct line *first)
{
    const struct line *line = reader->next;
    return line < reader->end && line - first < MOST_LINES_OF_A_PART && !line->after_prompt &&
                   !after_level(line->text, &(size_t){0}) && !is_thread_heading(line->text)
               ? line
               : NULL;
}

static bool is_local(const char *text)
{
    size_t length = variable_name_length(text);
    return length && starts_with(text + length, " =");
}

/* GDB indents what it wraps. A terminal or a mail program breaks anywhere, and does not. */
static void join(struct text *text, const struct line *line)
{
    const char *last = text_string(text) + text->length - (text->length > 0);
    bool had_a_space = *last == ',' || (line->indent && !strchr("({", *last) && *line->text != '}');
    text_printf(text, "%s%s", had_a_space ? " " : "", line->text);
}

static bool continue_frame(struct text *text, const struct frame_line *frame,
                           const struct line *line)
{
    bool lacks_place = !frame->file && line->indent && !is_local(line->text);
    if (frame->arguments_are_open ||
        (lacks_place && (starts_with(line->text, "at ") || starts_with(line->text, "from ") ||
                         (!frame->has_arguments && *line->text == '('))))
        join(text, line);
    else if (lacks_place && !frame->has_arguments && frame->function && line_number_in(line->text))
        text_printf(text, " at %s", line->text);
    else /* eu-stack -b */
        return lacks_place && *line->text == '[' && strstr(line->text, "]@0x");
    return true;
}

static bool read_frame_lines(struct reader *reader, const struct line *first, const char *start,
                             struct frame_line *frame)
{
    AUTO_TEXT struct text text = {0};
    text_add_string(&text, start);
    for (;; reader->next++) {
        const struct line *line = line_that_may_go_on(reader, first);
        frame_line_init(frame, text_string(&text));
        if (!line || !continue_frame(&text, frame, line))
            return frame->function != NULL;
        frame_line_deinit(frame);
    }
}

static bool value_is_open(const char *value)
{
    bool is_open = false;
    while (*(value = skip_value(value, &is_open)))
        value++;
    return is_open;
}

static void read_locals(struct reader *reader, const struct line *frame_start,
                        struct frame_line *frame)
{
    for (const struct line *first; (first = line_that_may_go_on(reader, reader->next)) &&
                                   first->indent > frame_start->indent && is_local(first->text);) {
        AUTO_TEXT struct text text = {0};
        size_t length = variable_name_length(first->text);
        text_add_string(&text, first->text + length + strlen(" ="));
        reader->next++;
        for (const struct line *line; (line = line_that_may_go_on(reader, first)); reader->next++) {
            if (line->indent <= first->indent &&
                (is_local(line->text) || !value_is_open(text_string(&text))))
                break;
            join(&text, line);
        }
        const char *value = text_string(&text) + strspn(text_string(&text), " ");
        *APPEND(frame->variables, frame->variable_count) =
            (struct variable){arena_string(&frame->arena, first->text, length),
                              arena_string(&frame->arena, value, strlen(value)), false};
    }
}

static const struct place *place_of(struct profile *profile, const struct frame_line *frame)
{
    bool has_name = *frame->function && !same_string(frame->function, "??");
    AUTO_FREE char *name = has_name        ? canonical_name(frame->function)
                           : frame->module ? xasprintf("%s+??", path_basename(frame->module))
                                           : xstrdup("??");
    return profile_place(profile, (struct place){name, frame->line ? frame->file : NULL,
                                                 frame->module, .line = frame->line});
}

static void add_frame(struct reader *reader, const struct frame_line *frame, size_t level)
{
    struct profile *profile = reader->import->profile;
    struct variable *variables =
        arena_copy(&reader->arena, frame->variables, frame->variable_count * sizeof *variables);
    for (size_t i = 0; i < frame->variable_count; i++) {
        variables[i].name = profile_intern(profile, variables[i].name);
        variables[i].value = profile_intern(profile, variables[i].value);
    }
    *APPEND(reader->frames, reader->frame_count) =
        (struct frame){place_of(profile, frame), frame->address, variables, frame->variable_count};
    reader->last_level = level;
}

/* An old GDB ends a batch with the current frame, straight after the last backtrace. */
static bool repeats_a_top(const struct reader *reader, const struct line *first,
                          const struct frame_line *frame)
{
    const struct profile *profile = reader->import->profile;
    if (first == reader->import->lines || is_thread_heading(first[-1].text))
        return false;
    enum { MOST_THREADS = 4096 };
    for (size_t back = 1; back <= profile->sample_count && back <= MOST_THREADS; back++) {
        const struct sample *earlier = &profile->samples[profile->sample_count - back];
        if (earlier->frame_count > 1 &&
            (frame->address ? earlier->frames->address == frame->address
                            : same_string(earlier->frames->place->function, frame->function)))
            return true;
    }
    return false;
}

static void read_frame(struct reader *reader, const struct line *first, const char *text,
                       size_t level)
{
    struct import *import = reader->import;
    struct frame_line frame;
    bool is_frame = read_frame_lines(reader, first, text, &frame);
    if (is_frame && level == 0) {
        end_stack(reader);
        reader->needs_callers =
            may_be_no_backtrace(import, first, &frame) || repeats_a_top(reader, first, &frame);
    }
    if (is_frame && (level == 0 || (reader->frame_count && level > reader->last_level))) {
        read_locals(reader, first, &frame);
        add_frame(reader, &frame, level);
    } else {
        for (const struct line *line = first; line < reader->next; line++)
            import_skip(import, line);
    }
    frame_line_deinit(&frame);
}

/* A thread number that comes back with another id is of another run of the program. */
static void count_runs(struct reader *reader, int number)
{
    int key[] = {number, reader->thread.tid};
    if (!reader->thread.run || (map_find(&reader->numbers, key, sizeof *key, NULL) &&
                                !map_find(&reader->threads, key, sizeof key, NULL))) {
        reader->thread.run++;
        map_deinit(&reader->numbers);
        map_deinit(&reader->threads);
    }
    map_add(&reader->numbers, key, sizeof *key);
    map_add(&reader->threads, key, sizeof key);
}

static void read_thread_heading(struct reader *reader, const char *text)
{
    struct sample *thread = &reader->thread;
    end_stack(reader);
    thread->thread = NULL;
    if (starts_with(text, "PID ")) {
        thread->run += thread->pid != id_after(text, "PID ");
        thread->pid = id_after(text, "PID ");
    } else if (starts_with(text, "TID ")) {
        thread->tid = id_after(text, "TID ");
    } else {
        const char *open = strchr(text, '"'), *close = strrchr(text, '"');
        AUTO_FREE char *name = open < close ? xstrndup(open + 1, close - open - 1) : NULL;
        int number = id_after(text, "Thread "), lwp = id_after(text, "(LWP "),
            process = id_after(text, "(process ");
        thread->thread = profile_intern(reader->import->profile, name);
        thread->tid = lwp ? lwp : process ? process : number;
        count_runs(reader, number);
    }
}

/* Where the program stopped, as GDB says before any backtrace is asked for. */
static bool pass_over_stop(struct reader *reader, const struct line *line)
{
    struct frame_line frame;
    bool is_stop = read_frame_lines(reader, line, line->text, &frame) && frame.has_arguments &&
                   !frame.arguments_are_open && (frame.address || frame.file);
    frame_line_deinit(&frame);
    if (!is_stop)
        reader->next = line + 1;
    return is_stop;
}

static void read_other_line(struct reader *reader, const struct line *line)
{
    static const char *const cuts[] = {"(More stack frames", "Backtrace stopped", NULL};
    static const char *const no_locals[] = {"No locals.", "No symbol table info", NULL};
    if (starts_with_any(line->text, cuts) || strstr(line->text, "shown max number of frames"))
        reader->truncated = reader->frame_count > 0;
    else if (is_source_echo(line->text) && reader->frame_count == 1)
        reader->frame_count = 0; /* `frame` or `down` printed it */
    else if (!starts_with_any(line->text, no_locals) && !is_chatter(line) &&
             !pass_over_stop(reader, line))
        import_skip(reader->import, line);
}

void read_backtraces(struct import *import)
{
    struct reader reader = {import, import->lines, import->lines + import->line_count};
    while (reader.next < reader.end) {
        const struct line *line = reader.next++;
        size_t level;
        const char *frame = after_level(line->text, &level);
        if (line->after_prompt)
            end_stack(&reader);
        if (frame)
            read_frame(&reader, line, frame, level);
        else if (is_thread_heading(line->text))
            read_thread_heading(&reader, line->text);
        else
            read_other_line(&reader, line);
    }
    end_stack(&reader);
    free(reader.frames);
    map_deinit(&reader.numbers);
    map_deinit(&reader.threads);
}
