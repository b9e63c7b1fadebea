#include "capture/sample.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/text.h"
#include "profile/names.h"

enum { CONTEXT_LINES = 8, LONGEST_SOURCE_LINE = 400 };

static const struct place *place_of(struct profile *profile, const struct layout *layout,
                                    const struct gdb_frame *frame, bool is_innermost)
{
    const struct loaded_file *loaded = layout_find(layout, frame->address);
    struct place place = {.file = frame->line ? frame->file : NULL,
                          .instruction = frame->instruction,
                          .line = frame->file ? frame->line : 0,
                          .offset = frame->address - (loaded ? loaded->bias : 0)};
    AUTO_FREE char *name = frame->function ? canonical_name(frame->function) : NULL;
    const struct code_file *file =
        loaded ? loaded->file
        : layout->has_only_names && name &&
                (!layout->count || frame->address < layout->loaded->start)
            ? layout->executable
            : NULL;
    if (file) {
        place.module = file->path;
        profile_add_module(profile, (struct module){file->path,
                                                    *file->elf.build_id ? file->elf.build_id : NULL,
                                                    file == layout->executable});
        /* A return address can lie just past a function that ends in a call. */
        if (!name)
            name = xasprintf(
                "%s+0x%" PRIx64, path_basename(file->path),
                elf_function_start(&file->elf, file->descriptor, place.offset - !is_innermost));
    } else if (!name) {
        name = xasprintf("[unknown]+0x%" PRIx64, frame->address);
    }
    place.function = name;
    return profile_place(profile, place);
}

static struct variable *convert(struct arena *arena, const struct gdb_variable *from, size_t count)
{
    struct variable *variables = arena_alloc(arena, count * sizeof *variables);
    for (size_t i = 0; i < count; i++)
        variables[i] = (struct variable){from[i].name, from[i].value, from[i].argument};
    return variables;
}

/* A signal holds a traced thread for a while, and a pause that is asked for meanwhile finds it at
 * the handler's first instruction. That time is not the handler's. */
static size_t frames_of_unstarted_handler(const struct capture *capture)
{
    const struct gdb_frame *frames = capture->stack.frames;
    size_t level = 1;
    while (level < capture->stack.count && frames[level].address == frames->address)
        level++;
    if (level + 1 >= capture->stack.count ||
        !same_string(frames[level].function, "<signal handler called>"))
        return 0;
    const struct loaded_file *loaded = layout_find(capture->layout, frames->address);
    uint64_t offset = loaded ? frames->address - loaded->bias : 0;
    return loaded && elf_function_start(&loaded->file->elf, loaded->file->descriptor, offset + 1) ==
                         offset
               ? level + 1
               : 0;
}

void add_captured_sample(struct profile *profile, struct sample sample, bool idle,
                         const struct capture *capture, const struct capture_options *options)
{
    const struct gdb_stack *stack = &capture->stack;
    struct arena scratch = {0};
    struct frame *frames = arena_alloc(&scratch, stack->count * sizeof *frames);
    for (size_t i = 0; i < stack->count; i++) {
        const struct gdb_frame *frame = &stack->frames[i];
        frames[i] = (struct frame){
            place_of(profile, capture->layout, frame, i == 0), frame->address,
            convert(&scratch, frame->variables, frame->variable_count), frame->variable_count};
    }
    sample.frames = frames;
    sample.frame_count = stack->count;
    /* Where unwinding goes astray, GDB ends with frames that are in no code. */
    while (sample.frame_count > 1 && !frames[sample.frame_count - 1].place->module &&
           !stack->frames[sample.frame_count - 1].function)
        sample.frame_count--;
    sample.frames_in_scope =
        sample.frames_in_scope < sample.frame_count ? sample.frames_in_scope : sample.frame_count;
    sample.truncated = stack->truncated || sample.frame_count < stack->count;
    size_t unstarted = frames_of_unstarted_handler(capture);
    if (unstarted < sample.frames_in_scope) {
        sample.frames += unstarted;
        sample.frame_count -= unstarted;
        sample.frames_in_scope -= unstarted;
    }
    sample.watch_count = capture->watches ? options->watch_count : 0;
    struct variable *watches = convert(&scratch, capture->watches, sample.watch_count);
    for (size_t i = 0; i < sample.watch_count; i++)
        watches[i].by_line = i + options->command_count >= sample.watch_count;
    sample.watches = watches;
    profile_add_sample(profile, &sample, idle);
    arena_deinit(&scratch);
}

static int by_file_and_line(const void *a, const void *b)
{
    const struct source_key *x = a, *y = b;
    return x->file != y->file ? strcmp(x->file, y->file) : COMPARE(x->line, y->line);
}

static FILE *open_regular(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "re") : NULL;
}

/* In the user's folders first, by the longest end of the path that is there. */
static FILE *open_source(const struct capture_options *options, const char *path)
{
    for (const char *end = path; end; end = strchr(end + 1, '/')) {
        for (size_t i = 0; i < options->source_folder_count; i++) {
            AUTO_FREE char *moved = xasprintf("%s/%s", options->source_folders[i], end);
            FILE *file = open_regular(moved);
            if (file)
                return file;
        }
    }
    return open_regular(path);
}

static void add_source_file(struct profile *profile, const struct capture_options *options,
                            const struct source_key *wanted, size_t count)
{
    FILE *file = *wanted->file ? open_source(options, wanted->file) : NULL;
    if (!file)
        return;
    AUTO_FREE char *text = NULL;
    size_t size = 0, next = 0;
    for (uint64_t line = 1; next < count && getline(&text, &size, file) > 0; line++) {
        if (line + CONTEXT_LINES >= wanted[next].line) {
            size_t length = strcspn(text, "\r\n");
            text[length < LONGEST_SOURCE_LINE ? length : LONGEST_SOURCE_LINE] = '\0';
            profile_add_source(profile, wanted->file, line, text);
        }
        while (next < count && line >= wanted[next].line + CONTEXT_LINES)
            next++;
    }
    fclose(file);
}

void add_sources(struct profile *profile, const struct capture_options *options)
{
    AUTO_FREE struct source_key *wanted = NULL;
    size_t count = 0;
    for (size_t i = 0; i < profile->place_count; i++) {
        const struct place *place = profile->places[i];
        if (place->file)
            *APPEND(wanted, count) = (struct source_key){place->file, place->line};
    }
    array_sort(wanted, count, sizeof *wanted, by_file_and_line);
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && wanted[end].file == wanted[first].file)
            end++;
        add_source_file(profile, options, &wanted[first], end - first);
    }
}
