#include "capture/sample.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"
#include "symbols/sizeless.h"

static const struct place *place_of(struct profile *profile, const struct layout *layout,
                                    const struct gdb_frame *frame, bool is_innermost)
{
    const struct loaded_file *loaded = layout_find(layout, frame->address);
    struct place place = {.file = frame->line ? frame->file : NULL,
                          .instruction = frame->instruction,
                          .line = frame->file ? frame->line : 0,
                          .offset = frame->address - (loaded ? loaded->bias : 0)};
    bool is_named =
        frame->function && !(loaded && !frame->file &&
                             is_misnamed_by_sizeless_symbol(loaded->file, frame->function,
                                                            place.offset - !is_innermost));
    AUTO_FREE char *name = !is_named             ? NULL
                           : frame->is_generated ? xstrdup(frame->function)
                                                 : canonical_name(frame->function);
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

struct sample with_frames(struct profile *profile, struct sample sample,
                          const struct capture *capture, const struct capture_options *options,
                          struct arena *scratch)
{
    const struct gdb_stack *stack = &capture->stack;
    struct frame *frames = arena_alloc(scratch, stack->count * sizeof *frames);
    for (size_t i = 0; i < stack->count; i++) {
        const struct gdb_frame *frame = &stack->frames[i];
        frames[i] = (struct frame){
            place_of(profile, capture->layout, frame, i == 0), frame->address,
            convert(scratch, frame->variables, frame->variable_count), frame->variable_count};
    }
    sample.frames = frames;
    sample.frame_count = stack->count;
    /* Where its unwinding of a remote program goes astray, GDB ends with frames that are in no
     * code. */
    while (sample.frame_count > 1 && !frames[sample.frame_count - 1].place->module &&
           !stack->frames[sample.frame_count - 1].function &&
           !stack->frames[sample.frame_count - 1].is_generated)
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
    struct variable *watches = convert(scratch, capture->watches, sample.watch_count);
    for (size_t i = 0; i < sample.watch_count; i++)
        watches[i].by_line = i + options->command_count >= sample.watch_count;
    sample.watches = watches;
    return sample;
}
