#include "capture/register_block.h"

#include <string.h>

void register_block_fill(void *block, const struct architecture *arch,
                         const struct registers *registers, unsigned char filler)
{
    char *bytes = memset(block, filler, arch->gdb_block_size);
    for (size_t i = 0; i <= arch->pc; i++)
        if (!(registers->unknown >> i & 1))
            memcpy(bytes + i * arch->word_size, &registers->general[i], arch->word_size);
    memcpy(bytes + arch->gdb_flags_offset, &registers->general[arch->flags], sizeof(uint32_t));
    if (registers->has_x87)
        memcpy(bytes + arch->gdb_x87_offset, registers->x87, sizeof registers->x87);
    if (registers->has_vectors)
        memcpy(bytes + arch->gdb_vector_offset, registers->vector,
               arch->vector_count * sizeof *registers->vector);
}
