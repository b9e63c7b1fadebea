/* paper.h for x86, with Zydis as the decoder. */
#include "base/alloc.h"
#include "linux/paper.h"
#include "linux/x86.h"
#include "linux/x86_decoding.h"

enum { LONGEST_CALL = 7, CALL_ALIGNMENT = 16 };

static bool decode_at(struct code *code, uint64_t address, struct decoded *decoded)
{
    size_t size;
    const unsigned char *bytes = code_at(code, address, &size);
    return x86_decode(code->sources->arch, bytes, size, decoded);
}

/* Code cannot be read backwards, so each length is tried, the direct call's first. */
static bool follows_call(const struct frame_sources *sources, uint64_t address, uint64_t *target)
{
    static const size_t lengths[] = {LONGEST_DIRECT_CALL, 2, 3, 4, 6, LONGEST_CALL};
    unsigned char bytes[LONGEST_CALL];
    struct decoded decoded;
    if (sources->read_code(sources->context, address - sizeof bytes, bytes, sizeof bytes) !=
        sizeof bytes)
        return false;
    *target = arch_wrapped(sources->arch, sources->arch->direct_call_target(
                                              bytes + sizeof bytes - LONGEST_DIRECT_CALL, address));
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (x86_decode(sources->arch, bytes + sizeof bytes - lengths[i], lengths[i], &decoded) &&
            decoded.head.length == lengths[i] && decoded.head.mnemonic == ZYDIS_MNEMONIC_CALL)
            return true;
    return false;
}

static struct value address_of(const struct architecture *arch, const struct path *path,
                               const ZydisDecodedOperand *operand)
{
    bool is_plain = operand->mem.index == ZYDIS_REGISTER_NONE &&
                    operand->mem.segment != ZYDIS_REGISTER_FS &&
                    operand->mem.segment != ZYDIS_REGISTER_GS;
    return value_plus(path_get(path, is_plain ? x86_register_index(arch, operand->mem.base) : -1),
                      operand->mem.disp.value);
}

static struct value value_of(const struct frame_sources *sources, const struct path *path,
                             const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return (struct value){true, operand->imm.value.u};
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        return path_get(path, x86_register_index(sources->arch, operand->reg.value));
    return operand->size == sources->arch->word_size * 8
               ? path_load(sources, path, address_of(sources->arch, path, operand))
               : (struct value){0};
}

/* A write to half of a register clears the other half, and one to less leaves it unknown. */
static void assign(const struct architecture *arch, const struct decoded *decoded,
                   struct path *path, const ZydisDecodedOperand *operand, struct value value)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
        value.is_known &= operand->size == arch->word_size * 8;
        path_store(path, address_of(arch, path, operand), value);
    } else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        value.is_known &= operand->size >= 32;
        value.word = operand->size == 32 ? (uint32_t)value.word : value.word;
        path_set(arch, path, x86_enclosing_index(arch, decoded, operand->reg.value), value);
    }
}

static struct value pop(const struct frame_sources *sources, struct path *path)
{
    const struct architecture *arch = sources->arch;
    struct value sp = path_get(path, (int)arch->sp);
    path_set(arch, path, (int)arch->sp, value_plus(sp, arch->word_size));
    return path_load(sources, path, sp);
}

/* For anything that does not branch. Only what moves the stack and restores registers matters. */
static void carry_out(const struct frame_sources *sources, const struct decoded *decoded,
                      struct path *path)
{
    const struct architecture *arch = sources->arch;
    const ZydisDecodedOperand *first = decoded->operands, *second = first + 1;
    ZydisMnemonic mnemonic = decoded->head.mnemonic;
    if (mnemonic == ZYDIS_MNEMONIC_PUSH) {
        struct value pushed = value_of(sources, path, first);
        path_set(arch, path, (int)arch->sp,
                 value_plus(path_get(path, (int)arch->sp), -(int64_t)arch->word_size));
        path_store(path, path_get(path, (int)arch->sp), pushed);
    } else if (mnemonic == ZYDIS_MNEMONIC_POP) {
        assign(arch, decoded, path, first, pop(sources, path));
    } else if (mnemonic == ZYDIS_MNEMONIC_LEAVE) {
        path_set(arch, path, (int)arch->sp, path_get(path, (int)arch->frame_pointer));
        path_set(arch, path, (int)arch->frame_pointer, pop(sources, path));
    } else if (mnemonic == ZYDIS_MNEMONIC_MOV) {
        assign(arch, decoded, path, first, value_of(sources, path, second));
    } else if (mnemonic == ZYDIS_MNEMONIC_LEA) {
        assign(arch, decoded, path, first, address_of(arch, path, second));
    } else if ((mnemonic == ZYDIS_MNEMONIC_ADD || mnemonic == ZYDIS_MNEMONIC_SUB) &&
               second->type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        assign(arch, decoded, path, first,
               value_plus(value_of(sources, path, first), mnemonic == ZYDIS_MNEMONIC_ADD
                                                              ? second->imm.value.s
                                                              : -second->imm.value.s));
    } else {
        for (size_t i = 0; i < decoded->head.operand_count; i++)
            if (decoded->operands[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
                assign(arch, decoded, path, &decoded->operands[i], (struct value){0});
    }
}

/* A jump through a word at a fixed place is a tail call into a library; any other may be a switch.
 */
static enum flow_kind flow_of(const struct decoded *decoded)
{
    const ZydisDecodedOperand *operand = decoded->operands;
    bool is_direct = decoded->head.raw.imm[0].is_relative;
    switch (decoded->head.mnemonic) {
    case ZYDIS_MNEMONIC_RET:
        return FLOW_RETURN;
    case ZYDIS_MNEMONIC_CALL:
        return FLOW_CALL;
    case ZYDIS_MNEMONIC_SYSCALL:
        return FLOW_SYSCALL;
    case ZYDIS_MNEMONIC_INT3:
    case ZYDIS_MNEMONIC_UD2:
    case ZYDIS_MNEMONIC_HLT:
        return FLOW_HALT;
    case ZYDIS_MNEMONIC_JMP:
        if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->mem.base == ZYDIS_REGISTER_RIP)
            return FLOW_TAIL_CALL;
        return is_direct ? FLOW_JUMP : FLOW_SWITCH;
    default:
        return is_direct ? FLOW_BRANCH : FLOW_ON;
    }
}

static bool step(struct code *code, uint64_t address, struct path *path, struct flow *flow)
{
    struct decoded decoded;
    const ZydisDecodedInstruction *head = &decoded.head;
    if (!decode_at(code, address, &decoded))
        return false;
    *flow = (struct flow){
        flow_of(&decoded), head->length,
        arch_wrapped(code->sources->arch, address + head->length + head->raw.imm[0].value.s),
        head->mnemonic == ZYDIS_MNEMONIC_RET ? head->raw.imm[0].value.u : 0};
    if (path && flow->kind == FLOW_ON)
        carry_out(code->sources, &decoded, path);
    return true;
}

/* After a call that never returns comes some other function, whose return would take its address
 * from the bottom of this frame. */
static struct value take_return(const struct frame_sources *sources, struct path *path)
{
    uint64_t sp = path->general[sources->arch->sp];
    struct value address = pop(sources, path);
    address.is_known &= !(sp == path->sp_at_call && sp % CALL_ALIGNMENT == 0);
    return address;
}

/* In 32 bits, code learns where it lies by a call, and then adds the distance to its data. */
static void each_address(struct code *code, uint64_t start, uint64_t end,
                         void (*visit)(void *context, uint64_t address), void *context)
{
    struct decoded decoded;
    uint64_t base = 0, after_call = 0;
    for (uint64_t next; start < end && decode_at(code, start, &decoded); start = next) {
        const ZydisDecodedOperand *source = &decoded.operands[1];
        ZydisMnemonic mnemonic = decoded.head.mnemonic;
        next = start + decoded.head.length;
        bool is_constant =
            decoded.head.operand_count > 1 && source->type == ZYDIS_OPERAND_TYPE_IMMEDIATE;
        if (mnemonic == ZYDIS_MNEMONIC_CALL)
            after_call = next;
        else if (mnemonic == ZYDIS_MNEMONIC_ADD && is_constant && start == after_call)
            base = start + source->imm.value.s;
        else if (mnemonic == ZYDIS_MNEMONIC_MOV && is_constant)
            visit(context, source->imm.value.u);
        else if (mnemonic == ZYDIS_MNEMONIC_LEA)
            visit(context,
                  arch_wrapped(code->sources->arch,
                               source->mem.disp.value +
                                   (source->mem.base == ZYDIS_REGISTER_RIP ? next : base)));
    }
}

/* The kernel's struct ucontext has r8 to r15, rdi, rsi, rbp, rbx, rdx, rax, rcx, rsp and rip. */
const struct frame_reading x86_64_frames = {
    step,
    take_return,
    follows_call,
    each_address,
    {8, 9, 10, 11, 12, 13, 14, 15, 5, 4, 6, 1, 3, 0, 2, 7, 16},
    17,
    5};
const struct frame_reading i386_frames = {step, take_return, follows_call, each_address};
