#include "capture/trace_file.h"

#include <string.h>
#include <sys/param.h>

#include "capture/register_block.h"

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

static void add_registers(struct text *frame, const struct traced_thread *thread,
                          const struct placement *placement)
{
    const struct architecture *arch = thread->snapshot->arch;
    AUTO_FREE char *block = xcalloc(arch->gdb_block_size, 1);
    register_block_fill(block, arch, &thread->registers, thread->filler);
    move_words(block, (arch->pc + 1) * arch->word_size, arch->word_size, thread->layout, placement);
    text_add_char(frame, 'R');
    text_add(frame, block, arch->gdb_block_size);
}

void trace_file_build(struct text *file, const struct traced_thread *thread,
                      const struct placement *placement)
{
    const struct snapshot *snapshot = thread->snapshot;
    const struct layout *layout = thread->layout;
    AUTO_TEXT struct text frame = {0};
    add_registers(&frame, thread, placement);
    for (size_t i = 0; i < snapshot->block_count; i++) {
        const struct block *block = &snapshot->blocks[i];
        for (size_t done = 0; done < block->size; done += LARGEST_BLOCK) {
            uint64_t address = placement_forward(placement, layout, block->address + done);
            uint16_t size = MIN(block->size - done, LARGEST_BLOCK);
            text_add_char(&frame, 'M');
            text_add(&frame, &address, sizeof address);
            text_add(&frame, &size, sizeof size);
            text_add(&frame, snapshot->bytes + block->offset + done, size);
            move_words(frame.data + frame.length - size, size, snapshot->arch->word_size, layout,
                       placement);
        }
    }
    text_printf(file, "\177TRACE0\nR %zx\nstatus 0;tstop:0;tframes:1\ntp T1:0:E:0:0\n\n",
                snapshot->arch->gdb_block_size);
    text_add(file, &(uint16_t){1}, sizeof(uint16_t));
    text_add(file, &(uint32_t){frame.length}, sizeof(uint32_t));
    text_add(file, frame.data, frame.length);
    text_add(file, &(uint32_t){0}, sizeof(uint32_t));
}
