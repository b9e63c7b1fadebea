#include "capture/register_block.h"

#include <string.h>

void register_block_fill(void *block, const struct architecture *arch,
                         const struct registers *registers, unsigned char filler)
{
    char *bytes = memset(block, filler, arch->gdb_block_size);
    for (size_t i = 0; i <= arch->pc; i++) {
        bool is_link = arch->has_link_register && i == arch->link_register;
        uint64_t word =
            is_link ? arch_plain_address(arch, registers->general[i]) : registers->general[i];
        if (!(registers->unknown & register_bit(i)))
            memcpy(bytes + i * arch->word_size, &word, arch->word_size);
    }
    memcpy(bytes + arch->gdb_flags_offset, &registers->general[arch->flags], sizeof(uint32_t));
    if (registers->has_floats && arch->gdb_floats_offset)
        memcpy(bytes + arch->gdb_floats_offset, registers->floats, sizeof registers->floats);
    if (registers->has_vectors)
        memcpy(bytes + arch->gdb_vector_offset, registers->vector,
               arch->vector_count * sizeof *registers->vector);
}
