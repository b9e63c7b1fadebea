#include "linux/instruction.h"

#include <string.h>

#include "linux/context.h"

void slot_code_fill(unsigned char code[SLOT_SIZE], const struct architecture *arch,
                    const void *bytes, size_t size)
{
    for (size_t at = 0; at < SLOT_SIZE; at += arch->breakpoint.size)
        memcpy(code + at, arch->breakpoint.bytes, arch->breakpoint.size);
    memcpy(code, bytes, size);
}

struct displacement instruction_enter_slot(const struct instruction *instruction,
                                           const struct architecture *arch, uint64_t slot,
                                           struct registers *registers)
{
    struct displacement displacement = {registers->general[arch->pc], slot};
    if (instruction->borrowed_register >= 0)
        displacement.borrowed_value = registers->general[instruction->borrowed_register];
    registers->general[arch->pc] = slot;
    arch->instructions->enter_slot(instruction, &displacement, registers);
    return displacement;
}

bool instruction_is_at_slot_trap(const struct instruction *instruction,
                                 const struct architecture *arch,
                                 const struct displacement *displacement, uint64_t pc)
{
    return instruction->exit == SLOT_EXIT_AT_TRAP &&
           pc == displacement->slot + instruction->length + arch->trap_advance;
}

void instruction_leave_slot(const struct instruction *instruction, const struct architecture *arch,
                            const struct displacement *displacement, bool has_run, pid_t tid,
                            struct registers *registers)
{
    uint64_t *pc = &registers->general[arch->pc];
    uint64_t next = displacement->address + instruction->length;
    if (instruction->borrowed_register >= 0)
        registers->general[instruction->borrowed_register] = displacement->borrowed_value;
    if (!has_run) {
        *pc = displacement->address;
        return;
    }
    if (instruction->exit != SLOT_EXIT_BY_STEP)
        *pc = next;
    else if (instruction->is_relative_branch)
        *pc = arch_wrapped(arch, *pc - displacement->slot + displacement->address);
    arch->instructions->leave_slot(instruction, arch, displacement, tid, registers);
    if (instruction->is_call)
        arch->control->correct_shadow_stack(tid, next);
}
