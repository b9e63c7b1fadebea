#include "symbols/unwind_table.h"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"

enum { DEEPEST_EXPRESSION = 16 };

struct unwind_table {
    Elf *elf;
    Dwarf_CFI *for_exceptions;
    int debug_file;
    Dwarf *debug_info; /* which has the rest, and is read only when that is needed */
    bool has_read_debug_info;
};

/* Not mapped, since a file that is overwritten meanwhile would then kill us. */
struct unwind_table *unwind_table_open(int file, int debug_file)
{
    struct unwind_table *table = xcalloc(1, sizeof *table);
    table->elf = elf_begin(file, ELF_C_READ, NULL);
    table->for_exceptions = table->elf ? dwarf_getcfi_elf(table->elf) : NULL;
    table->debug_file = debug_file;
    return table;
}

void unwind_table_close(struct unwind_table *table)
{
    if (!table)
        return;
    dwarf_cfi_end(table->for_exceptions);
    elf_end(table->elf);
    dwarf_end(table->debug_info);
    close(table->debug_file);
    free(table);
}

static Dwarf_Frame *find_row(struct unwind_table *table, uint64_t address)
{
    Dwarf_Frame *row;
    if (dwarf_cfi_addrframe(table->for_exceptions, address, &row) == 0)
        return row;
    if (!table->has_read_debug_info && table->debug_file >= 0)
        table->debug_info = dwarf_begin(table->debug_file, DWARF_C_READ);
    table->has_read_debug_info = true;
    return dwarf_cfi_addrframe(dwarf_getcfi(table->debug_info), address, &row) == 0 ? row : NULL;
}

struct frame {
    const struct architecture *arch;
    const struct registers *registers;
    struct word_reader stack;
    uint64_t top; /* the canonical frame address */
};

static bool read_register(const struct frame *frame, uint64_t number, uint64_t *word)
{
    if (number >= frame->arch->dwarf_register_count)
        return false;
    size_t index = frame->arch->dwarf_registers[number];
    *word = frame->registers->general[index];
    return !(frame->registers->unknown >> index & 1);
}

static bool read_operand(const struct frame *frame, const Dwarf_Op *op, uint64_t *word)
{
    bool is_known = true;
    if (op->atom == DW_OP_call_frame_cfa) {
        *word = frame->top;
    } else if (op->atom >= DW_OP_lit0 && op->atom <= DW_OP_lit31) {
        *word = op->atom - DW_OP_lit0;
    } else if (op->atom >= DW_OP_const1u && op->atom <= DW_OP_consts) {
        *word = op->number;
    } else if (op->atom >= DW_OP_breg0 && op->atom <= DW_OP_breg31) {
        is_known = read_register(frame, op->atom - DW_OP_breg0, word);
        *word += op->number;
    } else {
        is_known = (op->atom == DW_OP_bregx || op->atom == DW_OP_regx) &&
                   read_register(frame, op->number, word);
        *word += op->number2;
    }
    return is_known;
}

/* These are what procedure linkage tables and realigned stacks use. */
static bool combine(unsigned atom, uint64_t *left, uint64_t right)
{
    switch (atom) {
    case DW_OP_plus:
        *left += right;
        return true;
    case DW_OP_minus:
        *left -= right;
        return true;
    case DW_OP_mul:
        *left *= right;
        return true;
    case DW_OP_and:
        *left &= right;
        return true;
    case DW_OP_shl:
        *left <<= right % 64;
        return true;
    case DW_OP_ge:
        *left = (int64_t)*left >= (int64_t)right;
        return true;
    default:
        return false;
    }
}

static bool evaluate(const struct frame *frame, const Dwarf_Op *ops, size_t count, uint64_t *result)
{
    uint64_t stack[DEEPEST_EXPRESSION] = {0};
    size_t depth = 0;
    for (const Dwarf_Op *op = ops; op < ops + count; op++) {
        uint64_t *top = &stack[depth ? depth - 1 : 0];
        if (op->atom == DW_OP_plus_uconst) {
            *top += op->number;
        } else if (op->atom == DW_OP_deref) {
            if (!frame->stack.read(frame->stack.context, arch_wrapped(frame->arch, *top), top))
                return false;
        } else if (depth &&
                   (op->atom == DW_OP_drop || (depth > 1 && combine(op->atom, top - 1, *top)))) {
            depth--;
        } else if (op->atom != DW_OP_stack_value &&
                   (depth == DEEPEST_EXPRESSION || !read_operand(frame, op, &stack[depth++]))) {
            return false;
        }
    }
    *result = depth ? arch_wrapped(frame->arch, stack[depth - 1]) : 0;
    return depth > 0;
}

enum rule { RESTORED, LOST, SAME_VALUE, UNDEFINED };

static enum rule restore(const struct frame *frame, Dwarf_Frame *row, int number, uint64_t *word)
{
    Dwarf_Op room[3], *ops;
    size_t count;
    if (dwarf_frame_register(row, number, room, &ops, &count) != 0)
        return LOST;
    if (!count)
        return ops ? UNDEFINED : SAME_VALUE;
    bool is_value = ops[count - 1].atom == DW_OP_stack_value || ops[count - 1].atom == DW_OP_regx;
    return evaluate(frame, ops, count, word) &&
                   (is_value || frame->stack.read(frame->stack.context, *word, word))
               ? RESTORED
               : LOST;
}

static enum unwind_step apply(struct frame *frame, Dwarf_Frame *row, struct registers *caller)
{
    const struct architecture *arch = frame->arch;
    Dwarf_Op *ops;
    size_t count;
    bool is_signal;
    int column = dwarf_frame_info(row, NULL, NULL, &is_signal);
    bool has_top =
        dwarf_frame_cfa(row, &ops, &count) == 0 && evaluate(frame, ops, count, &frame->top);
    enum rule rule = restore(frame, row, column, &caller->general[arch->pc]);
    if (rule == SAME_VALUE && arch->has_link_register)
        rule = read_register(frame, column, &caller->general[arch->pc]) ? RESTORED : LOST;
    caller->general[arch->pc] = arch_plain_address(arch, caller->general[arch->pc]);
    if (rule == UNDEFINED || rule == SAME_VALUE)
        return rule == UNDEFINED ? UNWIND_OUTERMOST : UNWIND_NO_CALLER;
    if (!has_top || rule != RESTORED)
        return has_top ? UNWIND_FAILED : UNWIND_NO_FRAME;
    caller->general[arch->sp] = frame->top;
    /* libdw calls a register that the table does not mention undefined, though it is kept. */
    for (size_t number = 0; number < arch->dwarf_register_count; number++) {
        size_t index = arch->dwarf_registers[number];
        uint64_t word;
        rule = index == arch->pc ? SAME_VALUE : restore(frame, row, (int)number, &word);
        if (rule == RESTORED) {
            caller->general[index] = word;
            caller->unknown &= ~register_bit(index);
        } else if (rule == LOST) {
            caller->unknown |= register_bit(index);
        }
    }
    if (arch->has_link_register && !is_signal) /* the call has overwritten it */
        caller->unknown |= register_bit(arch->link_register);
    return is_signal ? UNWOUND_SIGNAL : UNWOUND;
}

enum unwind_step unwind_table_step(struct unwind_table *table, const struct architecture *arch,
                                   uint64_t address, struct word_reader stack,
                                   struct registers *registers)
{
    AUTO_FREE Dwarf_Frame *row = find_row(table, address);
    if (!row)
        return UNWIND_NO_ROW;
    struct registers caller = *registers;
    enum unwind_step step = apply(&(struct frame){arch, registers, stack}, row, &caller);
    if (step == UNWOUND || step == UNWOUND_SIGNAL)
        *registers = caller;
    return step;
}
