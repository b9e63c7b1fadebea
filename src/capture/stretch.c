#include "capture/stretch.h"

#include "base/text.h"

struct registers stretch_registers(const struct walk *walk, size_t index,
                                   const struct architecture *arch)
{
    struct registers registers = walk->stretches[index].registers;
    registers.general[arch->pc] = frame_place(&walk->frames[walk->stretches[index].first]);
    return registers;
}

/* How many of GDB's frames there are up to the end of the `times`th at this address, or 0. The
 * calls that are inlined there have frames of their own at the same address. */
static size_t frames_through(const struct gdb_stack *part, uint64_t address, size_t times)
{
    const struct gdb_frame *innermost = NULL;
    size_t count = 0;
    for (const struct gdb_frame *frame = part->frames; frame < part->frames + part->count;
         frame++) {
        if (frame->address != address)
            continue;
        innermost = innermost ? innermost : frame;
        bool begins =
            !frame->file || !innermost->file ||
            (frame->line == innermost->line && same_string(frame->function, innermost->function));
        if (!times && (begins || frame != part->frames + count))
            break;
        times -= begins;
        count = frame - part->frames + 1;
    }
    return times ? 0 : count;
}

bool stretch_fit(const struct walk *walk, size_t index, struct gdb_stack *part)
{
    const struct stretch *stretch = &walk->stretches[index];
    const struct unwound_frame *first = &walk->frames[stretch->first];
    const struct unwound_frame *last = first + stretch->count - 1;
    for (size_t i = 0; i < part->count && part->frames[i].address == frame_place(first); i++)
        part->frames[i].address = first->address;
    size_t times = 0;
    for (const struct unwound_frame *frame = first; frame <= last; frame++)
        times += frame->address == last->address;
    size_t count = frames_through(part, last->address, times);
    if (!count || (count < part->count && !stretch->ends_at_gap))
        return false;
    bool is_last = index + 1 == walk->stretch_count;
    bool is_at_main = same_string(part->frames[count - 1].function, "main");
    part->count = count;
    part->truncated =
        !is_at_main && is_last && (walk->is_cut || (part->truncated && !stretch->ends_at_gap));
    return !is_at_main && !is_last;
}
