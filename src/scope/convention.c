#include "scope/convention.h"

#include <sys/param.h>

enum {
    SAME_STACK_DISTANCE = 8 << 20, /* a stack pointer further from a frame is on some other stack */
    MOST_POPPED_BY_RETURN = 256,   /* where the callee takes its arguments off the stack */
    FARTHEST_SEARCH = 64 << 10,
    WORDS_AT_ONCE = 256,
};

static const struct architecture *arch_of(const struct stop *stop)
{
    return stop->thread->process->arch;
}

struct stop stop_of(struct engine *engine, const struct followed_thread *thread,
                    const struct engine_event *event)
{
    const struct architecture *arch = thread->process->arch;
    return (struct stop){engine, thread, event, event->registers.general[arch->pc],
                         event->registers.general[arch->sp]};
}

static bool read_word(const struct stop *stop, uint64_t address, uint64_t *word)
{
    return engine_read_word(stop->engine, stop->thread->ref, stop->thread->tid, address,
                            arch_of(stop)->word_size, word);
}

uint64_t entry_caller_sp(const struct stop *stop)
{
    return stop->sp + arch_pushed_by_call(arch_of(stop));
}

uint64_t entry_return_address(const struct stop *stop)
{
    const struct architecture *arch = arch_of(stop);
    uint64_t address;
    if (arch->has_link_register)
        return arch_plain_address(arch, stop->event->registers.general[arch->link_register]);
    return read_word(stop, stop->sp, &address) ? address : 0;
}

void entry_arguments(const struct stop *stop, uint64_t arguments[CALL_ARGUMENTS])
{
    const struct architecture *arch = arch_of(stop);
    for (size_t i = 0; i < CALL_ARGUMENTS; i++)
        if (arch->arguments_are_on_stack)
            read_word(stop, stop->sp + (i + 1) * arch->word_size, &arguments[i]);
        else
            arguments[i] = stop->event->registers.general[arch->call_arguments[i]];
}

static bool read_for_arch(void *stop, uint64_t address, uint64_t *word)
{
    return read_word(stop, address, word);
}

uint64_t entry_longjmp_sp(const struct stop *stop, uint64_t pointer_guard)
{
    return arch_of(stop)->longjmp_stack(
        &stop->event->registers, (struct word_reader){read_for_arch, (void *)stop}, pointer_guard);
}

/* glibc puts a thread's control block just above its stack, so what lies past that is another. */
bool frame_lies_below(struct frame_marks frame, uint64_t sp)
{
    return sp - frame.top < SAME_STACK_DISTANCE &&
           !(frame.thread_pointer > frame.top && sp > frame.thread_pointer);
}

bool frame_lies_above(struct frame_marks frame, uint64_t sp)
{
    return frame.top - sp < SAME_STACK_DISTANCE;
}

static bool is_among(const struct architecture *arch, const uint64_t *words, size_t count,
                     uint64_t address)
{
    for (size_t i = 0; i < count; i++)
        if (arch_plain_address(arch, words[i]) == address)
            return true;
    return false;
}

/* A function may keep its link register anywhere. The top of its frame is the likeliest place. */
static bool link_is_lost(struct frame_marks frame, const struct stop *stop)
{
    const struct architecture *arch = arch_of(stop);
    const struct registers *registers = &stop->event->registers;
    pid_t tid = stop->thread->proc_id;
    uint64_t words[WORDS_AT_ONCE];
    if (!tid || frame.top - stop->sp > FARTHEST_SEARCH ||
        (registers->unknown & register_bit(arch->link_register)) ||
        is_among(arch, registers->general, arch->pc, frame.return_address))
        return false;
    for (uint64_t top = frame.top, size; top > stop->sp; top -= size) {
        size = MIN(top - stop->sp, sizeof words);
        if (proc_read_memory(tid, top - size, words, size) != size ||
            is_among(arch, words, size / sizeof *words, frame.return_address))
            return false;
    }
    return true;
}

bool frame_is_gone(struct frame_marks frame, const struct stop *stop)
{
    const struct architecture *arch = arch_of(stop);
    uint64_t slot;
    if (!frame.top)
        return false;
    if (arch->has_link_register) /* a function may then have no frame at all */
        return frame_lies_below(frame, stop->sp - 1) || link_is_lost(frame, stop);
    return frame_lies_below(frame, stop->sp) ||
           !read_word(stop, frame.top - arch->word_size, &slot) || slot != frame.return_address;
}

bool frame_has_just_returned(struct frame_marks frame, const struct stop *stop)
{
    return frame.top && stop->pc == frame.return_address &&
           stop->sp - frame.top <=
               (arch_of(stop)->arguments_are_on_stack ? MOST_POPPED_BY_RETURN : 0);
}
