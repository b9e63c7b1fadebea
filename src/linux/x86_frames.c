/* frame_code.h for x86, with Zydis as the decoder. */
#include <string.h>

#include "base/alloc.h"
#include "linux/frame_code.h"
#include "linux/x86_decoding.h"

enum { MOST_STEPS = 4000, MOST_BRANCHES = 32, MOST_STORES = 24, LONGEST_SWEEP = 64 << 10 };
enum { LONGEST_CALL = 7, CALL_ALIGNMENT = 16 };

/* Reads ahead, since a read costs as much as twenty instructions. */
struct code {
    const struct frame_sources *sources;
    uint64_t start;
    size_t size;
    unsigned char bytes[512];
};

static bool decode_at(struct code *code, uint64_t address, struct decoded *decoded)
{
    if (address < code->start ||
        address + ZYDIS_MAX_INSTRUCTION_LENGTH > code->start + code->size) {
        code->start = address;
        code->size = code->sources->read_code(code->sources->context, address, code->bytes,
                                              sizeof code->bytes);
    }
    size_t offset = address - code->start;
    return x86_decode(code->sources->arch, code->bytes + offset, code->size - offset, decoded);
}

/* Code cannot be read backwards, so each length is tried, the direct call's first. */
bool frame_code_follows_call(const struct frame_sources *sources, uint64_t address,
                             uint64_t *target)
{
    static const size_t lengths[] = {DIRECT_CALL_SIZE, 2, 3, 4, 6, LONGEST_CALL};
    unsigned char bytes[LONGEST_CALL];
    struct decoded decoded;
    if (sources->read_code(sources->context, address - sizeof bytes, bytes, sizeof bytes) !=
        sizeof bytes)
        return false;
    *target = arch_wrapped(sources->arch,
                           direct_call_target(bytes + sizeof bytes - DIRECT_CALL_SIZE, address));
    for (size_t i = 0; i < COUNT_OF(lengths); i++)
        if (x86_decode(sources->arch, bytes + sizeof bytes - lengths[i], lengths[i], &decoded) &&
            decoded.head.length == lengths[i] && decoded.head.mnemonic == ZYDIS_MNEMONIC_CALL)
            return true;
    return false;
}

struct value {
    bool is_known;
    uint64_t word;
};

/* One way through the function. */
struct path {
    uint64_t general[MAX_REGISTERS];
    uint32_t unknown;
    uint64_t sp_at_call; /* the last one; or 0 */
    struct {
        uint64_t address;
        struct value value;
    } stores[MOST_STORES];
    size_t store_count;
};

static struct value get(const struct path *path, int index)
{
    return index < 0 ? (struct value){0}
                     : (struct value){!(path->unknown >> index & 1), path->general[index]};
}

static void set(const struct architecture *arch, struct path *path, int index, struct value value)
{
    if (index < 0)
        return;
    path->general[index] = arch_wrapped(arch, value.word);
    path->unknown = (path->unknown & ~(1U << index)) | (uint32_t)!value.is_known << index;
}

static struct value plus(struct value value, int64_t amount)
{
    return (struct value){value.is_known, value.word + amount};
}

static struct value load(const struct frame_sources *sources, const struct path *path,
                         struct value address)
{
    struct value value = {0};
    for (size_t i = 0; address.is_known && i < path->store_count && i < MOST_STORES; i++)
        if (path->stores[i].address == address.word)
            return path->stores[i].value;
    value.is_known =
        address.is_known && sources->read_stack(sources->context, address.word, &value.word);
    return value;
}

/* What is stored long before the return is no saved register, and can be forgotten. */
static void store(struct path *path, struct value address, struct value value)
{
    size_t index = 0;
    while (index < path->store_count && index < MOST_STORES &&
           path->stores[index].address != address.word)
        index++;
    if (!address.is_known)
        return;
    if (index == path->store_count || index == MOST_STORES)
        index = path->store_count++ % MOST_STORES;
    path->stores[index].address = address.word;
    path->stores[index].value = value;
}

static struct value address_of(const struct architecture *arch, const struct path *path,
                               const ZydisDecodedOperand *operand)
{
    bool is_plain = operand->mem.index == ZYDIS_REGISTER_NONE &&
                    operand->mem.segment != ZYDIS_REGISTER_FS &&
                    operand->mem.segment != ZYDIS_REGISTER_GS;
    return plus(get(path, is_plain ? x86_register_index(arch, operand->mem.base) : -1),
                operand->mem.disp.value);
}

static struct value value_of(const struct frame_sources *sources, const struct path *path,
                             const ZydisDecodedOperand *operand)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_IMMEDIATE)
        return (struct value){true, operand->imm.value.u};
    if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER)
        return get(path, x86_register_index(sources->arch, operand->reg.value));
    return operand->size == sources->arch->word_size * 8
               ? load(sources, path, address_of(sources->arch, path, operand))
               : (struct value){0};
}

/* A write to half of a register clears the other half, and one to less leaves it unknown. */
static void assign(const struct architecture *arch, const struct decoded *decoded,
                   struct path *path, const ZydisDecodedOperand *operand, struct value value)
{
    if (operand->type == ZYDIS_OPERAND_TYPE_MEMORY) {
        value.is_known &= operand->size == arch->word_size * 8;
        store(path, address_of(arch, path, operand), value);
    } else if (operand->type == ZYDIS_OPERAND_TYPE_REGISTER) {
        value.is_known &= operand->size >= 32;
        value.word = operand->size == 32 ? (uint32_t)value.word : value.word;
        set(arch, path, x86_enclosing_index(arch, decoded, operand->reg.value), value);
    }
}

static struct value pop(const struct frame_sources *sources, struct path *path)
{
    const struct architecture *arch = sources->arch;
    struct value sp = get(path, (int)arch->sp);
    set(arch, path, (int)arch->sp, plus(sp, arch->word_size));
    return load(sources, path, sp);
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
        set(arch, path, (int)arch->sp, plus(get(path, (int)arch->sp), -(int64_t)arch->word_size));
        store(path, get(path, (int)arch->sp), pushed);
    } else if (mnemonic == ZYDIS_MNEMONIC_POP) {
        assign(arch, decoded, path, first, pop(sources, path));
    } else if (mnemonic == ZYDIS_MNEMONIC_LEAVE) {
        set(arch, path, (int)arch->sp, get(path, (int)arch->frame_pointer));
        set(arch, path, (int)arch->frame_pointer, pop(sources, path));
    } else if (mnemonic == ZYDIS_MNEMONIC_MOV) {
        assign(arch, decoded, path, first, value_of(sources, path, second));
    } else if (mnemonic == ZYDIS_MNEMONIC_LEA) {
        assign(arch, decoded, path, first, address_of(arch, path, second));
    } else if ((mnemonic == ZYDIS_MNEMONIC_ADD || mnemonic == ZYDIS_MNEMONIC_SUB) &&
               second->type == ZYDIS_OPERAND_TYPE_IMMEDIATE) {
        assign(arch, decoded, path, first,
               plus(value_of(sources, path, first),
                    mnemonic == ZYDIS_MNEMONIC_ADD ? second->imm.value.s : -second->imm.value.s));
    } else {
        for (size_t i = 0; i < decoded->head.operand_count; i++)
            if (decoded->operands[i].actions & ZYDIS_OPERAND_ACTION_MASK_WRITE)
                assign(arch, decoded, path, &decoded->operands[i], (struct value){0});
    }
}

static void pass_call(const struct architecture *arch, struct path *path)
{
    path->unknown |= ~arch->preserved & ((1U << arch->pc) - 1);
    path->sp_at_call = path->general[arch->sp];
}

/* After a call that never returns comes some other function, whose return would take its address
 * from the bottom of this frame. */
static bool take_return(const struct frame_sources *sources, struct path *path, uint64_t popped)
{
    const struct architecture *arch = sources->arch;
    uint64_t sp = path->general[arch->sp];
    struct value address = pop(sources, path);
    path->general[arch->pc] = address.word;
    path->general[arch->sp] += popped;
    return address.is_known && !(sp == path->sp_at_call && sp % CALL_ALIGNMENT == 0) &&
           frame_code_follows_call(sources, address.word, &(uint64_t){0});
}

/* The kernel's struct ucontext lies at the stack pointer. */
static bool take_signal_return(const struct frame_sources *sources, struct path *path)
{
    static const ZydisRegister saved[] = {
        ZYDIS_REGISTER_R8,  ZYDIS_REGISTER_R9,  ZYDIS_REGISTER_R10, ZYDIS_REGISTER_R11,
        ZYDIS_REGISTER_R12, ZYDIS_REGISTER_R13, ZYDIS_REGISTER_R14, ZYDIS_REGISTER_R15,
        ZYDIS_REGISTER_RDI, ZYDIS_REGISTER_RSI, ZYDIS_REGISTER_RBP, ZYDIS_REGISTER_RBX,
        ZYDIS_REGISTER_RDX, ZYDIS_REGISTER_RAX, ZYDIS_REGISTER_RCX, ZYDIS_REGISTER_RSP};
    enum { WORDS_BEFORE = 5 };
    const struct architecture *arch = sources->arch;
    struct value sp = get(path, (int)arch->sp);
    for (size_t i = 0; i <= COUNT_OF(saved); i++)
        set(arch, path, i < COUNT_OF(saved) ? x86_register_index(arch, saved[i]) : (int)arch->pc,
            load(sources, path, plus(sp, (int64_t)(WORDS_BEFORE + i) * arch->word_size)));
    return get(path, (int)arch->pc).is_known;
}

struct search {
    struct code code;
    struct path paths[MOST_BRANCHES];
    size_t path_count, steps;
    uint64_t targets[MOST_STEPS / 8];
    size_t target_count;
};

static bool is_new_target(struct search *search, uint64_t target)
{
    for (size_t i = 0; i < search->target_count; i++)
        if (search->targets[i] == target)
            return false;
    if (search->target_count == COUNT_OF(search->targets))
        return false;
    search->targets[search->target_count++] = target;
    return true;
}

static bool is_signal_return(const struct architecture *arch, const struct decoded *decoded,
                             const struct path *path)
{
    struct value number = get(path, (int)arch->syscall_result);
    return decoded->head.mnemonic == ZYDIS_MNEMONIC_SYSCALL && number.is_known &&
           (int)number.word == syscall_number_of(arch->numbering, "rt_sigreturn");
}

/* A jump through a word at a fixed place is a tail call into a library; any other may be a switch.
 */
static bool is_tail_call(const ZydisDecodedOperand *operand)
{
    return operand->type == ZYDIS_OPERAND_TYPE_MEMORY && operand->mem.base == ZYDIS_REGISTER_RIP;
}

static enum frame_return follow(struct search *search, struct path *path)
{
    const struct frame_sources *sources = search->code.sources;
    const struct architecture *arch = sources->arch;
    uint64_t *pc = &path->general[arch->pc];
    for (struct decoded decoded;
         search->steps++ < MOST_STEPS && decode_at(&search->code, *pc, &decoded);) {
        const ZydisDecodedInstruction *head = &decoded.head;
        bool is_direct = head->raw.imm[0].is_relative, jumps = head->mnemonic == ZYDIS_MNEMONIC_JMP;
        *pc += head->length;
        uint64_t target = arch_wrapped(arch, *pc + head->raw.imm[0].value.s);
        if (head->mnemonic == ZYDIS_MNEMONIC_RET || (jumps && is_tail_call(decoded.operands)))
            return take_return(sources, path, jumps ? 0 : head->raw.imm[0].value.u)
                       ? RETURN_TO_CALLER
                       : RETURN_UNKNOWN;
        if (is_signal_return(arch, &decoded, path))
            return take_signal_return(sources, path) ? RETURN_FROM_SIGNAL : RETURN_UNKNOWN;
        if (head->mnemonic == ZYDIS_MNEMONIC_INT3 || head->mnemonic == ZYDIS_MNEMONIC_UD2 ||
            head->mnemonic == ZYDIS_MNEMONIC_HLT ||
            (jumps && !(is_direct && is_new_target(search, target))))
            break;
        if (jumps) {
            *pc = target;
        } else if (head->mnemonic == ZYDIS_MNEMONIC_CALL) {
            pass_call(arch, path);
        } else if (!is_direct) {
            carry_out(sources, &decoded, path);
            if (head->mnemonic == ZYDIS_MNEMONIC_SYSCALL)
                set(arch, path, (int)arch->syscall_result, (struct value){0});
        } else if (search->path_count < MOST_BRANCHES && is_new_target(search, target)) {
            search->paths[search->path_count] = *path;
            search->paths[search->path_count++].general[arch->pc] = target;
        }
    }
    return RETURN_UNKNOWN;
}

enum frame_return frame_code_run_to_return(const struct frame_sources *sources, bool is_after_call,
                                           struct registers *registers)
{
    const struct architecture *arch = sources->arch;
    struct search search = {{sources}, {{.unknown = registers->unknown}}, 1};
    memcpy(search.paths->general, registers->general, sizeof registers->general);
    if (is_after_call)
        pass_call(arch, search.paths);
    while (search.path_count) {
        struct path path = search.paths[--search.path_count];
        enum frame_return how = follow(&search, &path);
        if (how == RETURN_UNKNOWN)
            continue;
        if (how == RETURN_TO_CALLER)
            pass_call(arch, &path);
        memcpy(registers->general, path.general, sizeof path.general);
        registers->unknown = path.unknown;
        return how;
    }
    return RETURN_UNKNOWN;
}

static bool reads_nothing(void *context, uint64_t address, uint64_t *word)
{
    (void)context, (void)address;
    *word = 0;
    return false;
}

/* The sweep takes no branch. What follows a return or a jump was reached from a branch before. */
bool frame_code_depth(const struct frame_sources *sources, uint64_t start, uint64_t pc,
                      uint64_t *depth)
{
    const struct architecture *arch = sources->arch;
    const struct frame_sources without_stack = {arch, .read_stack = reads_nothing};
    struct code code = {sources};
    struct path path = {.unknown = ~(1U << arch->sp)}, at_branch = path;
    struct decoded decoded;
    if (pc - start > LONGEST_SWEEP)
        return false;
    at_branch.general[arch->sp] = path.general[arch->sp] = INT32_MAX;
    for (; start < pc && decode_at(&code, start, &decoded); start += decoded.head.length) {
        ZydisMnemonic mnemonic = decoded.head.mnemonic;
        if (mnemonic == ZYDIS_MNEMONIC_RET || mnemonic == ZYDIS_MNEMONIC_JMP)
            path = get(&path, (int)arch->frame_pointer).is_known ? path : at_branch;
        else if (decoded.head.meta.category == ZYDIS_CATEGORY_COND_BR)
            at_branch = path;
        else if (mnemonic != ZYDIS_MNEMONIC_CALL)
            carry_out(&without_stack, &decoded, &path);
    }
    struct value sp = get(&path, (int)arch->sp), frame = get(&path, (int)arch->frame_pointer);
    *depth = frame.word - sp.word;
    return start == pc && sp.is_known && frame.is_known && frame.word >= sp.word;
}

bool frame_code_reaches(const struct frame_sources *sources, uint64_t start, uint64_t address)
{
    struct search search = {{sources}};
    struct decoded decoded;
    is_new_target(&search, start);
    for (size_t i = 0; i < search.target_count; i++) {
        for (uint64_t pc = search.targets[i]; decode_at(&search.code, pc, &decoded);) {
            const ZydisDecodedInstruction *head = &decoded.head;
            bool is_direct = head->raw.imm[0].is_relative,
                 jumps = head->mnemonic == ZYDIS_MNEMONIC_JMP;
            if (address - pc < head->length || (jumps && !is_direct) ||
                ++search.steps == MOST_STEPS)
                return true;
            pc += head->length;
            if (is_direct && head->mnemonic != ZYDIS_MNEMONIC_CALL)
                is_new_target(&search, pc + head->raw.imm[0].value.s);
            if (jumps || head->mnemonic == ZYDIS_MNEMONIC_RET)
                break;
        }
    }
    return false;
}

/* In 32 bits, code learns where it lies by a call, and then adds the distance to its data. */
void frame_code_each_address(const struct frame_sources *sources, uint64_t start, uint64_t end,
                             void (*visit)(void *context, uint64_t address), void *context)
{
    struct code code = {sources};
    struct decoded decoded;
    uint64_t base = 0, after_call = 0;
    for (uint64_t next; start < end && decode_at(&code, start, &decoded); start = next) {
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
                  arch_wrapped(sources->arch,
                               source->mem.disp.value +
                                   (source->mem.base == ZYDIS_REGISTER_RIP ? next : base)));
    }
}
