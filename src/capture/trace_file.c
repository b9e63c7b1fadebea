#include "capture/trace_file.h"

#include <string.h>
#include <sys/param.h>

enum { LARGEST_BLOCK = 0xfff8 };

static void move_words(char *bytes, size_t size, unsigned word_size, const struct layout *layout,
                       const struct placement *placement)
{
    for (size_t at = 0; at + word_size <= size; at += word_size) {
        uint64_t word = 0;
        memcpy(&word, bytes + at, word_size);
        word = placement_forward(placement, layout, word);
        memcpy(bytes + at, &word, word_size);
    }
}

static void add_registers(struct text *frame, const struct copy *copy, const struct layout *layout,
                          const struct placement *placement)
{
    const struct architecture *arch = copy->arch;
    AUTO_FREE char *block = xcalloc(arch->trace_size, 1);
    for (size_t i = 0; i <= arch->pc; i++)
        memcpy(block + i * arch->word_size, &copy->registers.general[i], arch->word_size);
    move_words(block, (arch->pc + 1) * arch->word_size, arch->word_size, layout, placement);
    memcpy(block + arch->trace_flags_offset, &copy->registers.general[arch->flags],
           sizeof(uint32_t));
    memcpy(block + arch->trace_vector_offset, copy->registers.vector,
           arch->vector_count * sizeof *copy->registers.vector);
    text_add_char(frame, 'R');
    text_add(frame, block, arch->trace_size);
}

void trace_file_build(struct text *file, const struct copy *copy, const struct layout *layout,
                      const struct placement *placement)
{
    AUTO_TEXT struct text frame = {0};
    add_registers(&frame, copy, layout, placement);
    for (size_t i = 0; i < copy->block_count; i++) {
        const struct block *block = &copy->blocks[i];
        for (size_t done = 0; done < block->size; done += LARGEST_BLOCK) {
            uint64_t address = placement_forward(placement, layout, block->address + done);
            uint16_t size = MIN(block->size - done, LARGEST_BLOCK);
            text_add_char(&frame, 'M');
            text_add(&frame, &address, sizeof address);
            text_add(&frame, &size, sizeof size);
            text_add(&frame, copy->bytes + block->offset + done, size);
            move_words(frame.data + frame.length - size, size, copy->arch->word_size, layout,
                       placement);
        }
    }
    text_printf(file, "\177TRACE0\nR %zx\nstatus 0;tstop:0;tframes:1\ntp T1:0:E:0:0\n\n",
                copy->arch->trace_size);
    text_add(file, &(uint16_t){1}, sizeof(uint16_t));
    text_add(file, &(uint32_t){frame.length}, sizeof(uint32_t));
    text_add(file, frame.data, frame.length);
    text_add(file, &(uint32_t){0}, sizeof(uint32_t));
}
