/* The operations are those of "Bytecode Descriptions" in GDB's manual. */
#include "gdb/bytecode.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

enum { DEEPEST_STACK = 32, MOST_STEPS = 4096 };

/* By how many operands they take off the stack. */
enum operation {
    CONSTANT,
    REGISTER,
    VARIABLE,
    GOTO,
    END,
    PICK,
    LOAD,
    EXTEND,
    ZERO_EXTEND,
    LOGICAL_NOT,
    BIT_NOT,
    IF_GOTO,
    POP,
    DUPLICATE,
    ADD,
    SUBTRACT,
    MULTIPLY,
    DIVIDE,
    DIVIDE_UNSIGNED,
    REMAINDER,
    REMAINDER_UNSIGNED,
    SHIFT_LEFT,
    SHIFT_RIGHT,
    SHIFT_RIGHT_UNSIGNED,
    AND,
    OR,
    XOR,
    EQUAL,
    LESS,
    LESS_UNSIGNED,
    SWAP,
};

struct bytecode_step {
    uint64_t offset, operand;
    enum operation operation;
};

static const struct {
    const char *name;
    enum operation operation;
    uint64_t operand; /* if the listing gives none */
} operations[] = {{"const8", CONSTANT},
                  {"const16", CONSTANT},
                  {"const32", CONSTANT},
                  {"const64", CONSTANT},
                  {"reg", REGISTER},
                  {"getv", VARIABLE},
                  {"goto", GOTO},
                  {"end", END},
                  {"pick", PICK},
                  {"ref8", LOAD, 1},
                  {"ref16", LOAD, 2},
                  {"ref32", LOAD, 4},
                  {"ref64", LOAD, 8},
                  {"ext", EXTEND},
                  {"zero_ext", ZERO_EXTEND},
                  {"log_not", LOGICAL_NOT},
                  {"bit_not", BIT_NOT},
                  {"if_goto", IF_GOTO},
                  {"pop", POP},
                  {"dup", DUPLICATE},
                  {"add", ADD},
                  {"sub", SUBTRACT},
                  {"mul", MULTIPLY},
                  {"div_signed", DIVIDE},
                  {"div_unsigned", DIVIDE_UNSIGNED},
                  {"rem_signed", REMAINDER},
                  {"rem_unsigned", REMAINDER_UNSIGNED},
                  {"lsh", SHIFT_LEFT},
                  {"rsh_signed", SHIFT_RIGHT},
                  {"rsh_unsigned", SHIFT_RIGHT_UNSIGNED},
                  {"bit_and", AND},
                  {"bit_or", OR},
                  {"bit_xor", XOR},
                  {"equal", EQUAL},
                  {"less_signed", LESS},
                  {"less_unsigned", LESS_UNSIGNED},
                  {"swap", SWAP}};

/* "OFFSET NAME [OPERAND]" */
static bool parse_step(struct bytecode *code, const char *line)
{
    char *name;
    uint64_t offset = strtoull(line, &name, 10);
    name += strspn(name, " ");
    size_t length = strcspn(name, " \n");
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        if (strlen(operations[i].name) != length || !starts_with(name, operations[i].name))
            continue;
        bool has_operand = name[length] == ' ' && !operations[i].operand;
        *APPEND(code->steps, code->count) = (struct bytecode_step){
            offset, has_operand ? strtoull(name + length, NULL, 10) : operations[i].operand,
            operations[i].operation};
        return true;
    }
    return false;
}

bool bytecode_parse(struct bytecode *code, const char *listing)
{
    bool is_known = true;
    *code = (struct bytecode){0};
    for (const char *line = listing; *line && is_known; line += *line == '\n') {
        line += strspn(line, " ");
        is_known = !strspn(line, "0123456789") || parse_step(code, line);
        line += strcspn(line, "\n");
    }
    if (!is_known)
        bytecode_deinit(code);
    return code->count > 0;
}

void bytecode_deinit(struct bytecode *code)
{
    free(code->steps);
    *code = (struct bytecode){0};
}

static uint64_t lowest_bits(uint64_t value, uint64_t count)
{
    return count < 64 ? value & ((UINT64_C(1) << count) - 1) : value;
}

static uint64_t sign_extended(uint64_t value, uint64_t bits)
{
    uint64_t sign = UINT64_C(1) << ((bits - 1) & 63);
    return (lowest_bits(value, bits) ^ sign) - sign;
}

static bool is_defined(enum operation operation, uint64_t a, uint64_t b)
{
    if (operation >= DIVIDE && operation <= REMAINDER_UNSIGNED)
        return b && !((int64_t)a == INT64_MIN && (int64_t)b == -1);
    return operation < SHIFT_LEFT || operation > SHIFT_RIGHT_UNSIGNED || b < 64;
}

static uint64_t combine(enum operation operation, uint64_t a, uint64_t b)
{
    switch (operation) {
    case ADD:
        return a + b;
    case SUBTRACT:
        return a - b;
    case MULTIPLY:
        return a * b;
    case DIVIDE:
        return (int64_t)a / (int64_t)b;
    case DIVIDE_UNSIGNED:
        return a / b;
    case REMAINDER:
        return (int64_t)a % (int64_t)b;
    case REMAINDER_UNSIGNED:
        return a % b;
    case SHIFT_LEFT:
        return a << b;
    case SHIFT_RIGHT:
        return sign_extended(a >> b, 64 - b);
    case SHIFT_RIGHT_UNSIGNED:
        return a >> b;
    case AND:
        return a & b;
    case OR:
        return a | b;
    case XOR:
        return a ^ b;
    case EQUAL:
        return a == b;
    case LESS:
        return (int64_t)a < (int64_t)b;
    default:
        return a < b;
    }
}

struct run {
    const struct bytecode *code;
    const struct bytecode_machine *machine;
    uint64_t stack[DEEPEST_STACK];
    size_t depth, next;
};

static bool push(struct run *run, uint64_t value)
{
    if (run->depth == DEEPEST_STACK)
        return false;
    run->stack[run->depth++] = value;
    return true;
}

static bool jump(struct run *run, uint64_t offset)
{
    for (run->next = 0; run->next < run->code->count; run->next++)
        if (run->code->steps[run->next].offset == offset)
            return true;
    return false;
}

static bool take_step(struct run *run, struct bytecode_step step)
{
    const struct bytecode_machine *machine = run->machine;
    size_t taken = (step.operation >= LOAD) + (step.operation >= ADD);
    if (run->depth < taken)
        return false;
    run->depth -= taken;
    uint64_t a = taken ? run->stack[run->depth] : 0, b = taken > 1 ? run->stack[run->depth + 1] : 0;
    switch (step.operation) {
    case CONSTANT:
        return push(run, step.operand);
    case REGISTER:
        return step.operand < machine->register_count &&
               !(machine->unknown_registers >> step.operand & 1) &&
               push(run, machine->registers[step.operand]);
    case VARIABLE:
        return step.operand - 1 < machine->argument_count &&
               push(run, machine->arguments[step.operand - 1]);
    case PICK:
        return step.operand < run->depth && push(run, run->stack[run->depth - 1 - step.operand]);
    case GOTO:
    case IF_GOTO:
        return (step.operation == IF_GOTO && !a) || jump(run, step.operand);
    case LOAD:
        return machine->read(machine->context, a, &b, step.operand) && push(run, b);
    case EXTEND:
        return push(run, sign_extended(a, step.operand));
    case ZERO_EXTEND:
        return push(run, lowest_bits(a, step.operand));
    case LOGICAL_NOT:
    case BIT_NOT:
        return push(run, step.operation == BIT_NOT ? ~a : !a);
    case POP:
        return true;
    case DUPLICATE:
    case SWAP:
        return push(run, step.operation == SWAP ? b : a) && push(run, a);
    default:
        return is_defined(step.operation, a, b) && push(run, combine(step.operation, a, b));
    }
}

bool bytecode_run(const struct bytecode *code, const struct bytecode_machine *machine,
                  uint64_t *result)
{
    struct run run = {code, machine};
    for (size_t steps = 0; steps < MOST_STEPS && run.next < code->count; steps++) {
        struct bytecode_step step = code->steps[run.next++];
        if (step.operation == END && run.depth)
            *result = run.stack[run.depth - 1];
        if (step.operation == END)
            return run.depth > 0;
        if (!take_step(&run, step))
            return false;
    }
    return false;
}
