#include "linux/context.h"

#include <elf.h>
#include <string.h>
#include <sys/param.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "base/alloc.h"
#include "linux/syscall_state.h"

bool context_load(struct context *context, pid_t tid)
{
    struct iovec block = {context->kernel, sizeof context->kernel};
    const struct architecture *arch = ptrace(PTRACE_GETREGSET, tid, (long)NT_PRSTATUS, &block) == 0
                                          ? architecture_by_kernel_size(block.iov_len)
                                          : NULL;
    if (!arch)
        return false;
    context->arch = arch;
    context->setting = ON_WAY_OUT;
    context->registers = (struct registers){0};
    context->registers.general[arch->syscall_number] = UINT64_MAX;
    for (size_t i = 0; i < arch->register_count; i++) {
        context->registers.general[i] = 0;
        memcpy(&context->registers.general[i],
               context->kernel + arch->kernel_order[i] * arch->word_size, arch->word_size);
    }
    return true;
}

bool context_load_stop(struct context *context, pid_t tid, const struct stop_facts *facts)
{
    struct registers last = context->registers;
    if (!context_load(context, tid))
        return false;
    context->setting = facts->setting;
    if (context->arch->control->find_call)
        context->arch->control->find_call(context, tid, facts, &last);
    return true;
}

void context_complete(struct context *context, pid_t tid)
{
    const struct architecture *arch = context->arch;
    struct registers *registers = &context->registers;
    unsigned char block[sizeof registers->vector + sizeof *registers->vector];
    if (arch->control->read_thread_pointer)
        registers->general[arch->thread_pointer] = arch->control->read_thread_pointer(tid);
    registers->has_floats = registers->has_vectors =
        ptrace(PTRACE_GETREGSET, tid, (long)arch->vector_note,
               &(struct iovec){block, sizeof block}) == 0;
    if (!registers->has_vectors)
        return;
    memcpy(registers->vector, block + arch->kernel_vector_offset,
           arch->vector_count * sizeof *registers->vector);
    for (size_t i = 0; arch->kernel_floats_offset && i < COUNT_OF(registers->floats); i++)
        memcpy(registers->floats[i],
               block + arch->kernel_floats_offset + i * sizeof *registers->vector,
               sizeof *registers->floats);
}

void context_store(struct context *context, pid_t tid)
{
    const struct architecture *arch = context->arch;
    struct registers stored = context->registers;
    bool has_changed = false;
    if (arch->control->hide_call)
        arch->control->hide_call(context, tid, &stored);
    for (size_t i = 0; i < arch->register_count; i++) {
        unsigned char *word = context->kernel + arch->kernel_order[i] * arch->word_size;
        if (stored.unknown & register_bit(i))
            continue;
        has_changed |= memcmp(word, &stored.general[i], arch->word_size) != 0;
        memcpy(word, &stored.general[i], arch->word_size);
    }
    if (has_changed)
        ptrace(PTRACE_SETREGSET, tid, (long)NT_PRSTATUS,
               &(struct iovec){context->kernel, arch->kernel_size});
}

bool context_needs_following(const struct context *context)
{
    return context->trail.resumed_call || context->trail.entries_to_follow;
}

bool context_is_unfinished(const struct context *context)
{
    const struct architecture *arch = context->arch;
    if (!context->trail.resumed_call)
        return false;
    return context->setting == ON_WAY_OUT
               ? (int64_t)context->registers.general[arch->syscall_result] == RESTART_UNLESS_HANDLED
               : context->trail.avoids_resumption;
}

void context_note_injection(struct context *context)
{
    if (context->arch->control->find_call)
        context->trail.entries_to_follow = MAX(context->trail.entries_to_follow, 1);
}

bool context_minds_injection(const struct context *context)
{
    return context->trail.resumed_call;
}

void context_save_volatile(const struct context *context, pid_t tid, struct volatile_state *state)
{
    state->size = 0;
    if (context->arch->control->save_volatile_state)
        context->arch->control->save_volatile_state(tid, state);
}

void context_restore_volatile(pid_t tid, const struct volatile_state *state)
{
    if (state->size)
        ptrace(PTRACE_SETREGSET, tid, state->note,
               &(struct iovec){(void *)state->bytes, state->size});
}
