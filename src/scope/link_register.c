#include "scope/link_register.h"

#include <sys/param.h>

enum { FARTHEST_SEARCH = 64 << 10, WORDS_AT_ONCE = 256 };

static bool is_among(const struct architecture *arch, const uint64_t *words, size_t count,
                     uint64_t address)
{
    for (size_t i = 0; i < count; i++)
        if (arch_plain_address(arch, words[i]) == address)
            return true;
    return false;
}

/* The search goes down from the top, where it most likely is. */
bool return_address_is_lost(const struct followed_thread *thread, const struct registers *registers,
                            uint64_t frame_top, uint64_t return_address)
{
    const struct architecture *arch = thread->process->arch;
    uint64_t sp = registers->general[arch->sp], words[WORDS_AT_ONCE];
    if (!thread->proc_id || frame_top - sp > FARTHEST_SEARCH ||
        (registers->unknown & register_bit(arch->link_register)) ||
        is_among(arch, registers->general, arch->pc, return_address))
        return false;
    for (uint64_t size; frame_top > sp; frame_top -= size) {
        size = MIN(frame_top - sp, sizeof words);
        if (proc_read_memory(thread->proc_id, frame_top - size, words, size) != size ||
            is_among(arch, words, size / sizeof *words, return_address))
            return false;
    }
    return true;
}
