/* paper.h for aarch64. The masks are those of the Arm manual's index of encodings. */
#include "linux/aarch64.h"

enum { WORD = 8, FIRST_VENEER_REGISTER = 16, LAST_VENEER_REGISTER = 17 };

static bool is(uint32_t word, uint32_t mask, uint32_t pattern)
{
    return (word & mask) == pattern;
}

/* Compilers and linkers make a tail call through x16 or x17, and a switch through any register. */
static enum flow_kind flow_by_register(uint32_t word)
{
    unsigned through = field(word, 5, 5);
    switch (field(word, 21, 3)) {
    case 0:
        return through == FIRST_VENEER_REGISTER || through == LAST_VENEER_REGISTER ? FLOW_TAIL_CALL
                                                                                   : FLOW_SWITCH;
    case 1:
        return FLOW_CALL;
    case 2: /* a return that authenticates has 31 there */
        return through >= LINK_REGISTER ? FLOW_RETURN : FLOW_SWITCH;
    default:
        return FLOW_HALT;
    }
}

struct flow aarch64_flow_of(uint32_t word, uint64_t address)
{
    struct flow flow = {FLOW_BRANCH, INSTRUCTION_SIZE};
    if (is(word, 0x7c000000, 0x14000000)) { /* b, bl */
        flow.kind = word >> 31 ? FLOW_CALL : FLOW_JUMP;
        flow.target = address + signed_field(word, 0, 26) * INSTRUCTION_SIZE;
    } else if (is(word, 0xff000000, 0x54000000) || is(word, 0x7e000000, 0x34000000)) {
        flow.target = address + signed_field(word, 5, 19) * INSTRUCTION_SIZE; /* b.cond, cbz */
    } else if (is(word, 0x7e000000, 0x36000000)) {
        flow.target = address + signed_field(word, 5, 14) * INSTRUCTION_SIZE; /* tbz */
    } else if (is(word, 0x7e000000, 0x74000000)) {
        flow.target = address + signed_field(word, 5, 9) * INSTRUCTION_SIZE; /* cb<cond> */
    } else if (is(word, 0xfe000000, 0xd6000000)) {
        flow.kind = flow_by_register(word);
    } else if (is(word, 0xff000000, 0xd4000000) || word >> 16 == 0) { /* exceptions, udf */
        flow.kind = is(word, 0xffe0001f, SYSTEM_CALL) ? FLOW_SYSCALL : FLOW_HALT;
    } else {
        flow.kind = FLOW_ON;
    }
    return flow;
}

bool aarch64_makes_address(uint32_t word)
{
    return is(word, 0x1f000000, 0x10000000);
}

uint64_t aarch64_made_address(uint32_t word, uint64_t address)
{
    const int64_t page = 4096, distance = signed_field(word, 5, 19) * 4 + field(word, 29, 2);
    return word >> 31 ? address / page * page + distance * page : address + distance;
}

/* Number 31 is the stack pointer in some fields, and the register that is always zero in others. */
static int register_or_sp(uint32_t word, unsigned lowest)
{
    return (int)field(word, lowest, 5);
}

static int register_or_none(uint32_t word, unsigned lowest)
{
    return field(word, lowest, 5) == STACK_POINTER ? NO_REGISTER : register_or_sp(word, lowest);
}

static void set(struct path *path, int index, struct value value)
{
    path_set(&aarch64_architecture, path, index, value);
}

struct transfer {
    int registers[2];
    size_t count;
    bool loads, is_of_words, is_after, writes_back; /* the third: to the base, after the access */
    int64_t offset;
};

static void transfer(const struct frame_sources *sources, struct path *path, uint32_t word,
                     struct transfer how)
{
    int base = register_or_sp(word, 5);
    struct value moved = value_plus(path_get(path, base), how.offset);
    struct value address = how.is_after ? path_get(path, base) : moved;
    bool is_of_vectors = field(word, 26, 1);
    for (size_t i = 0; i < how.count && !is_of_vectors; i++, address = value_plus(address, WORD)) {
        struct value value =
            how.loads ? path_load(sources, path, address) : path_get(path, how.registers[i]);
        value.is_known &= how.is_of_words;
        if (how.loads)
            set(path, how.registers[i], value);
        else if (how.is_of_words)
            path_store(path, address, value);
    }
    if (how.writes_back)
        set(path, base, moved);
}

static void load_or_store(const struct frame_sources *sources, struct path *path, uint32_t word)
{
    unsigned size = word >> 30, operation = field(word, 22, 2);
    struct transfer how = {{register_or_none(word, 0), register_or_none(word, 10)},
                           1,
                           operation != 0,
                           size == 3 && operation < 2};
    if (is(word, 0x3a000000, 0x28000000)) { /* a pair */
        how.count = 2;
        how.loads = field(word, 22, 1);
        how.is_of_words = size == 2;
        how.is_after = field(word, 23, 2) == 1;
        how.writes_back = field(word, 23, 1);
        how.offset = signed_field(word, 15, 7) * (4 << (field(word, 26, 1) ? size : size / 2));
    } else if (is(word, 0x3b000000, 0x39000000)) { /* by an unsigned offset */
        how.offset = (int64_t)field(word, 10, 12) << size;
    } else if (is(word, 0x3b200000, 0x38000000)) { /* by a signed one */
        how.is_after = field(word, 10, 2) == 1;
        how.writes_back = field(word, 10, 1);
        how.offset = signed_field(word, 12, 9);
    } else {
        how.loads = true;
        how.is_of_words = false;
    }
    transfer(sources, path, word, how);
}

static void add_or_subtract(struct path *path, uint32_t word, struct value amount)
{
    struct value sum = value_plus(path_get(path, register_or_sp(word, 5)),
                                  (int64_t)(field(word, 30, 1) ? -amount.word : amount.word));
    sum.is_known &= amount.is_known && word >> 31;
    set(path, field(word, 29, 1) ? register_or_none(word, 0) : register_or_sp(word, 0), sum);
}

/* Most instructions for vectors write none of the general registers. */
static bool writes_general_register(uint32_t word)
{
    return is(word, 0x1c000000, 0x10000000) || is(word, 0x0e000000, 0x0a000000) ||
           is(word, 0xfff00000, 0xd5300000) || /* mrs */
           is(word, 0x5f20fc00, 0x1e200000) || /* between integers and floating point */
           is(word, 0xbfe0ec00, 0x0e002c00);   /* umov, smov */
}

static void carry_out(const struct frame_sources *sources, struct path *path, uint32_t word,
                      uint64_t address)
{
    int destination = register_or_none(word, 0);
    struct value second = path_get(path, register_or_none(word, 16));
    if (is(word, 0x0a000000, 0x08000000)) {
        load_or_store(sources, path, word);
    } else if (is(word, 0x1f800000, 0x11000000)) {
        add_or_subtract(path, word,
                        (struct value){true, field(word, 10, 12) << 12 * field(word, 22, 1)});
    } else if (is(word, 0x1fe00000, 0x0b200000)) {     /* of an extended register */
        second.is_known &= field(word, 10, 6) == 0x18; /* uxtx, with no shift */
        add_or_subtract(path, word, second);
    } else if (is(word, 0x7f800000, 0x52800000)) { /* movz */
        set(path, destination,
            (struct value){true, (uint64_t)field(word, 5, 16) << 16 * field(word, 21, 2)});
    } else if (is(word, 0xffe0ffe0, 0xaa0003e0)) { /* mov */
        set(path, destination, second);
    } else if (aarch64_makes_address(word)) {
        set(path, destination, (struct value){true, aarch64_made_address(word, address)});
    } else if (is(word, 0x7f800000, 0x12000000)) { /* and, which can align the stack */
        set(path, register_or_sp(word, 0), (struct value){0});
    } else if (writes_general_register(word)) {
        set(path, destination, (struct value){0});
    }
}

static bool read_instruction(struct code *code, uint64_t address, uint32_t *word)
{
    size_t size = 0;
    const unsigned char *bytes = address % INSTRUCTION_SIZE ? NULL : code_at(code, address, &size);
    if (size >= INSTRUCTION_SIZE)
        *word = instruction_in(bytes);
    return size >= INSTRUCTION_SIZE;
}

static bool step(struct code *code, uint64_t address, struct path *path, struct flow *flow)
{
    uint32_t word;
    if (!read_instruction(code, address, &word))
        return false;
    *flow = aarch64_flow_of(word, address);
    if (path && flow->kind == FLOW_ON)
        carry_out(code->sources, path, word, address);
    return true;
}

static struct value take_return(const struct frame_sources *sources, struct path *path)
{
    (void)sources;
    return path_get(path, LINK_REGISTER);
}

static bool follows_call(const struct frame_sources *sources, uint64_t address, uint64_t *target)
{
    unsigned char bytes[INSTRUCTION_SIZE];
    if (address % INSTRUCTION_SIZE || sources->read_code(sources->context, address - sizeof bytes,
                                                         bytes, sizeof bytes) != sizeof bytes)
        return false;
    struct flow flow = aarch64_flow_of(instruction_in(bytes), address - sizeof bytes);
    *target = flow.target;
    return flow.kind == FLOW_CALL;
}

/* An address is made by adr, or by adrp and a later add. */
static void each_address(struct code *code, uint64_t start, uint64_t end,
                         void (*visit)(void *context, uint64_t address), void *context)
{
    uint64_t pages[STACK_POINTER + 1] = {0};
    for (uint32_t word; start < end && read_instruction(code, start, &word);
         start += INSTRUCTION_SIZE) {
        uint64_t page = pages[register_or_sp(word, 5)];
        if (aarch64_makes_address(word) && word >> 31)
            pages[register_or_sp(word, 0)] = aarch64_made_address(word, start);
        else if (aarch64_makes_address(word))
            visit(context, aarch64_made_address(word, start));
        else if (is(word, 0xffc00000, 0x91000000) && page)
            visit(context, page + field(word, 10, 12));
    }
}

/* The kernel's frame has a siginfo, the start of a ucontext and a fault's address, and then x0 to
 * x30, sp and pc. */
const struct frame_reading aarch64_frames = {step,
                                             take_return,
                                             follows_call,
                                             each_address,
                                             {0,  1,  2,  3,  4,  5,  6,  7,  8,  9,  10,
                                              11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21,
                                              22, 23, 24, 25, 26, 27, 28, 29, 30, 31, 32},
                                             PROGRAM_COUNTER + 1,
                                             (128 + 176 + 8) / WORD};
