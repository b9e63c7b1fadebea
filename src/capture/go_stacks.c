#include "capture/go_stacks.h"

struct stack_switch go_switch_at(const struct layout *layout, uint64_t address)
{
    const struct loaded_file *loaded = layout_find(layout, address);
    if (!loaded || !loaded->file->elf.is_from_go)
        return (struct stack_switch){0};
    for (enum runtime_symbol it = GO_LEAVE_GOROUTINE; it <= GO_BOTH_CLOCKS; it++)
        if (code_file_runtime_symbol_holds(loaded->file, it, address - loaded->bias))
            return (struct stack_switch){loaded->bias + code_file_runtime_symbol(loaded->file, it),
                                         it == GO_LEAVE_GOROUTINE};
    return (struct stack_switch){0};
}

/* The tables do not restore the frame pointer, so the records of the inner frames come first. */
static bool find_record(const struct snapshot *snapshot, const struct registers *registers,
                        uint64_t *record)
{
    const struct architecture *arch = snapshot->arch;
    bool is_known = !(registers->unknown & register_bit(arch->frame_pointer));
    *record = (is_known ? registers : &snapshot->registers)->general[arch->frame_pointer];
    for (uint64_t lowest = snapshot->registers.general[arch->sp];
         *record >= lowest && *record < registers->general[arch->sp];) {
        lowest = *record + 1;
        if (!snapshot_read_word(snapshot, *record, record))
            return false;
    }
    return true;
}

bool go_step_to_goroutine(const struct snapshot *snapshot, const struct frame_sources *sources,
                          uint64_t function, struct registers *registers)
{
    const struct architecture *arch = snapshot->arch;
    uint64_t record, above, pc, called;
    /* With a link register, a record tells nothing of the caller's stack pointer. */
    if (arch->has_link_register || !find_record(snapshot, registers, &record) ||
        !snapshot_read_word(snapshot, record, &above) ||
        !snapshot_read_word(snapshot, record + arch->word_size, &pc) ||
        !frame_code_follows_call(sources, pc, &called) || called != function)
        return false;
    registers->general[arch->pc] = pc;
    registers->general[arch->frame_pointer] = above;
    registers->general[arch->sp] = record + 2 * (uint64_t)arch->word_size;
    registers->unknown =
        arch_general_bits(arch) & ~(register_bit(arch->sp) | register_bit(arch->frame_pointer));
    return true;
}
