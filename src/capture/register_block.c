#include "capture/register_block.h"

#include <string.h>

void register_block_fill(void *block, const struct architecture *arch,
                         const struct registers *registers)
{
    char *bytes = block;
    for (size_t i = 0; i <= arch->pc; i++)
        memcpy(bytes + i * arch->word_size, &registers->general[i], arch->word_size);
    memcpy(bytes + arch->gdb_flags_offset, &registers->general[arch->flags], sizeof(uint32_t));
    memcpy(bytes + arch->gdb_vector_offset, registers->vector,
           arch->vector_count * sizeof *registers->vector);
}
