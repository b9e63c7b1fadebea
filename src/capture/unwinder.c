#include "capture/unwinder.h"

#include <stdlib.h>

#include "base/text.h"
#include "capture/go_stacks.h"
#include "linux/frame_code.h"

enum { LARGEST_FRAME = 64 << 10 };

struct walker {
    const struct walk_request *request;
    const struct architecture *arch;
    struct frame_sources sources;
    struct walk *walk;
    bool has_read_mappings;
};

static bool is_in_module(const struct walker *walker, uint64_t address)
{
    const struct elf_segment *segment = layout_segment_at(walker->request->layout, address);
    return segment && segment->executable;
}

static bool is_code(struct walker *walker, uint64_t address)
{
    const struct walk_request *request = walker->request;
    if (layout_find(request->layout, address))
        return is_in_module(walker, address);
    if (!walker->has_read_mappings && !generated_code_mapping(request->code, address)) {
        generated_code_refresh(request->code, request->tid);
        walker->has_read_mappings = true;
    }
    return generated_code_mapping(request->code, address) != NULL;
}

/* A file has none of our breakpoints. */
static size_t read_code(void *context, uint64_t address, unsigned char *bytes, size_t size)
{
    struct walker *walker = context;
    if (!is_code(walker, address))
        return 0;
    return is_in_module(walker, address)
               ? layout_read_file(walker->request->layout, address, bytes, size)
               : proc_read_memory(walker->request->tid, address, bytes, size);
}

static bool read_stack(void *context, uint64_t address, uint64_t *word)
{
    return snapshot_read_word(((struct walker *)context)->request->snapshot, address, word);
}

static bool holds_return_address(struct walker *walker, uint64_t slot, uint64_t *target)
{
    uint64_t word;
    return read_stack(walker, slot, &word) &&
           frame_code_follows_call(&walker->sources, word, target);
}

static bool any_holds_return_address(struct walker *walker, uint64_t start, uint64_t end)
{
    for (uint64_t word; start < end && read_stack(walker, start, &word);
         start += walker->arch->word_size)
        if (holds_return_address(walker, start, &word))
            return true;
    return false;
}

static uint64_t function_start(const struct loaded_file *loaded, uint64_t address)
{
    return loaded->bias + code_file_function_around(loaded->file, address - loaded->bias).start;
}

/* With a link register, a frame's record can lie anywhere in it, and so tells nothing of the
 * caller's stack pointer. The caller's own instructions do. Generated code has no use for it. */
static bool find_stack_pointer(struct walker *walker, uint64_t pc, uint64_t frame_pointer,
                               uint64_t *sp)
{
    const struct loaded_file *loaded = layout_find(walker->request->layout, pc);
    uint64_t depth;
    if (!walker->arch->has_link_register || !loaded)
        return true;
    if (!frame_code_depth(&walker->sources, function_start(loaded, pc - 1), pc, &depth) ||
        frame_pointer - depth - *sp > LARGEST_FRAME)
        return false;
    *sp = frame_pointer - depth;
    return true;
}

/* A function that keeps no frame of its own leaves its caller's in the register, and then its own
 * return address lies in between. */
static bool step_by_frame_pointer(struct walker *walker, struct registers *registers)
{
    const struct architecture *arch = walker->arch;
    uint64_t *general = registers->general, frame = general[arch->frame_pointer], above;
    if ((registers->unknown >> arch->frame_pointer & 1) ||
        frame - general[arch->sp] > LARGEST_FRAME || !read_stack(walker, frame, &above) ||
        !holds_return_address(walker, frame + arch->word_size, &(uint64_t){0}) ||
        any_holds_return_address(walker, general[arch->sp], frame))
        return false;
    uint64_t pc, sp = frame + 2 * (uint64_t)arch->word_size;
    read_stack(walker, frame + arch->word_size, &pc);
    pc = arch_plain_address(arch, pc);
    if (!find_stack_pointer(walker, pc, above, &sp))
        return false;
    general[arch->pc] = pc;
    general[arch->frame_pointer] = above;
    general[arch->sp] = sp;
    registers->unknown =
        arch_general_bits(arch) & ~(register_bit(arch->sp) | register_bit(arch->frame_pointer));
    return true;
}

/* The instructions also give the saved registers, which only a file's frames can have a use for. */
static enum unwind_step cross_gap(struct walker *walker, const struct unwound_frame *frame,
                                  struct registers *registers)
{
    bool is_generated = !is_in_module(walker, frame->address);
    uint64_t sp = registers->general[walker->arch->sp];
    /* With a link register, nothing on the stack shows that a function has no frame of its own. */
    bool trusts_pointer =
        is_generated && (frame->is_return_address || !walker->arch->has_link_register);
    if (trusts_pointer && step_by_frame_pointer(walker, registers))
        return UNWOUND;
    enum frame_return how =
        frame_code_run_to_return(&walker->sources, frame->is_return_address, registers);
    if (how != RETURN_UNKNOWN)
        return how == RETURN_TO_CALLER ? UNWOUND : UNWOUND_SIGNAL;
    if (!trusts_pointer && step_by_frame_pointer(walker, registers))
        return UNWOUND;
    bool has_more = snapshot_may_lack_stack(walker->request->snapshot, sp) ||
                    any_holds_return_address(walker, sp, UINT64_MAX);
    return has_more ? UNWIND_FAILED : UNWIND_OUTERMOST;
}

/* /proc does not show the frame pointer. The function's instructions tell where it is; or, if its
 * frame varies, it lies just below the return from a call of this very function. */
static bool find_frame_pointer(struct walker *walker, const struct loaded_file *loaded,
                               const struct unwound_frame *frame, uint64_t sp, uint64_t *found)
{
    unsigned word_size = walker->arch->word_size;
    uint64_t depth, target, start = function_start(loaded, frame_place(frame));
    if (frame_code_depth(&walker->sources, start, frame->address, &depth) &&
        holds_return_address(walker, sp + depth + word_size, &target)) {
        *found = sp + depth;
        return true;
    }
    for (*found = sp; *found - sp < LARGEST_FRAME; *found += word_size)
        if (holds_return_address(walker, *found + word_size, &target) && target == start)
            return true;
    return false;
}

static enum unwind_step step_by_table(struct walker *walker, const struct unwound_frame *frame,
                                      struct registers *registers)
{
    const struct architecture *arch = walker->arch;
    const struct loaded_file *loaded = layout_find(walker->request->layout, frame_place(frame));
    if (!loaded)
        return UNWIND_NO_ROW;
    struct unwind_table *table = code_file_unwind_table(loaded->file);
    struct word_reader stack = {read_stack, walker};
    uint64_t address = frame_place(frame) - loaded->bias, frame_pointer;
    enum unwind_step step = unwind_table_step(table, arch, address, stack, registers);
    if (step != UNWIND_NO_FRAME || !(registers->unknown >> arch->frame_pointer & 1) ||
        !find_frame_pointer(walker, loaded, frame, registers->general[arch->sp], &frame_pointer))
        return step;
    /* No frame since the stretch began has saved it, or we would have it; so none has changed it.
     */
    struct registers *both[] = {
        registers, &walker->walk->stretches[walker->walk->stretch_count - 1].registers};
    for (size_t i = 0; i < COUNT_OF(both); i++) {
        both[i]->general[arch->frame_pointer] = frame_pointer;
        both[i]->unknown &= ~register_bit(arch->frame_pointer);
    }
    return unwind_table_step(table, arch, address, stack, registers);
}

/* The table is right only where the function has yet to switch, or has switched back. */
static enum unwind_step cross_switch(struct walker *walker, const struct unwound_frame *frame,
                                     struct stack_switch change, struct registers *registers)
{
    uint64_t called;
    if (go_step_to_goroutine(walker->request->snapshot, &walker->sources, change.function,
                             registers))
        return UNWOUND;
    if (!frame->is_return_address && step_by_table(walker, frame, registers) == UNWOUND &&
        frame_code_follows_call(&walker->sources, registers->general[walker->arch->pc], &called) &&
        called == change.function)
        return UNWOUND;
    walker->walk->lacks_other_stack = !change.is_final;
    return change.is_final ? UNWIND_OUTERMOST : UNWIND_FAILED;
}

/* V8 maps a part of its own file once more, near the code that it generates. */
static uint64_t original_address(struct walker *walker, uint64_t address)
{
    const struct layout *layout = walker->request->layout;
    if (layout_find(layout, address) || !is_code(walker, address))
        return address;
    const struct mapping *copy = generated_code_mapping(walker->request->code, address);
    uint64_t offset = address - copy->start + copy->offset;
    for (const struct loaded_file *it = layout->loaded; it < layout->loaded + layout->count; it++) {
        const struct elf_file *elf = &it->file->elf;
        if (!copy->inode || it->file->inode != copy->inode || it->file->device != copy->device)
            continue;
        for (size_t i = 0; i < elf->segment_count; i++)
            if (offset - elf->segments[i].offset < elf->segments[i].file_size)
                return it->bias + elf->segments[i].address + offset - elf->segments[i].offset;
    }
    return address;
}

static void begin_stretch(struct walk *walk, const struct registers *registers)
{
    *APPEND(walk->stretches, walk->stretch_count) = (struct stretch){*registers, walk->count};
}

/* Returns whether there is a further frame. GDB also stops where the stack goes on lower down. */
static bool add_frame(struct walker *walker, struct unwound_frame *frame,
                      struct registers *registers)
{
    const struct architecture *arch = walker->arch;
    struct walk *walk = walker->walk;
    struct stretch *stretch = &walk->stretches[walk->stretch_count - 1];
    frame->address = registers->general[arch->pc] = original_address(walker, frame->address);
    frame->sp = registers->general[arch->sp];
    *APPEND(walk->frames, walk->count) = *frame;
    stretch->count++;
    if (walk->count == walker->request->most_frames)
        walk->last = *registers;
    if (!walk->code && !is_in_module(walker, frame->address)) {
        walk->code = generated_code_retain(walker->request->code);
        walk->mark = generated_code_mark(walk->code, walker->request->tid);
    }
    struct stack_switch change = go_switch_at(walker->request->layout, frame_place(frame));
    enum unwind_step step = change.function ? cross_switch(walker, frame, change, registers)
                                            : step_by_table(walker, frame, registers);
    stretch->ends_at_gap =
        change.function || step == UNWIND_NO_ROW || step == UNWIND_NO_CALLER ||
        (step == UNWOUND && registers->general[arch->sp] < frame->sp + arch_pushed_by_call(arch));
    if (step == UNWIND_NO_ROW)
        step = cross_gap(walker, frame, registers);
    stretch->ends_at_gap |=
        step == UNWOUND && !layout_find(walker->request->layout, registers->general[arch->pc] - 1);
    struct unwound_frame caller = {registers->general[arch->pc], step == UNWOUND};
    bool has_caller = step == UNWOUND || step == UNWOUND_SIGNAL;
    if (!has_caller || !is_code(walker, frame_place(&caller)) ||
        (caller.address == frame->address && registers->general[arch->sp] == frame->sp)) {
        walk->is_cut = has_caller ? caller.address != 0 : step != UNWIND_OUTERMOST;
        stretch->ends_at_gap |= has_caller;
        return false;
    }
    registers->has_vectors = registers->has_floats = false;
    if (stretch->ends_at_gap && walk->count < walker->request->most_frames)
        begin_stretch(walk, registers);
    *frame = caller;
    return true;
}

void walk_init(struct walk *walk, const struct walk_request *request)
{
    const struct architecture *arch = request->snapshot->arch;
    struct walker walker = {request, arch, {arch, read_code, read_stack, &walker}, walk};
    struct registers registers = request->snapshot->registers;
    /* This call is the last instruction of its function, and so has its pc beyond that. */
    const char *call =
        syscall_numbered(arch->numbering, (int)registers.general[arch->syscall_number])->name;
    struct unwound_frame frame = {registers.general[arch->pc],
                                  call && ends_with(call, "sigreturn")};
    *walk = (struct walk){0};
    begin_stretch(walk, &registers);
    while (add_frame(&walker, &frame, &registers) && walk->count < request->most_frames)
        ;
}

void walk_deinit(struct walk *walk)
{
    free(walk->frames);
    free(walk->stretches);
    generated_code_release(walk->code);
    *walk = (struct walk){0};
}
