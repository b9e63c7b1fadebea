#include "linux/frame_code.h"

#include <string.h>

#include "base/alloc.h"
#include "linux/paper.h"

enum { MOST_STEPS = 4000, MOST_BRANCHES = 32, LONGEST_SWEEP = 64 << 10 };

struct search {
    struct code code;
    struct path paths[MOST_BRANCHES];
    size_t path_count, steps;
    uint64_t targets[MOST_STEPS / 8];
    size_t target_count;
};

bool frame_code_follows_call(const struct frame_sources *sources, uint64_t address,
                             uint64_t *target)
{
    return sources->arch->frames->follows_call(sources, arch_plain_address(sources->arch, address),
                                               target);
}

void frame_code_each_address(const struct frame_sources *sources, uint64_t start, uint64_t end,
                             void (*visit)(void *context, uint64_t address), void *context)
{
    sources->arch->frames->each_address(&(struct code){sources}, start, end, visit, context);
}

static bool step(struct code *code, uint64_t address, struct path *path, struct flow *flow)
{
    return code->sources->arch->frames->step(code, address, path, flow);
}

static void pass_call(const struct architecture *arch, struct path *path)
{
    path->unknown |= ~arch->preserved & arch_general_bits(arch);
    path->sp_at_call = path->general[arch->sp];
}

static bool take_return(const struct frame_sources *sources, struct path *path, unsigned popped)
{
    const struct architecture *arch = sources->arch;
    struct value address = arch->frames->take_return(sources, path);
    path->general[arch->pc] = arch_plain_address(arch, address.word);
    path->general[arch->sp] += popped;
    return address.is_known && path_get(path, (int)arch->sp).is_known &&
           frame_code_follows_call(sources, address.word, &(uint64_t){0});
}

static bool is_signal_return(const struct architecture *arch, const struct path *path)
{
    struct value number = path_get(path, (int)arch->asked_number);
    return arch->frames->signal_count && number.is_known &&
           (int)number.word == syscall_number_of(arch->numbering, "rt_sigreturn");
}

static bool take_signal_return(const struct frame_sources *sources, struct path *path)
{
    const struct architecture *arch = sources->arch;
    const struct frame_reading *frames = arch->frames;
    struct value sp = path_get(path, (int)arch->sp);
    for (size_t i = 0; i < frames->signal_count; i++)
        path_set(arch, path, (int)frames->signal_order[i],
                 path_load(sources, path,
                           value_plus(sp, (int64_t)(frames->signal_start + i) * arch->word_size)));
    return path_get(path, (int)arch->pc).is_known;
}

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

static void put_off(struct search *search, const struct path *path, uint64_t target)
{
    if (search->path_count == MOST_BRANCHES || !is_new_target(search, target))
        return;
    search->paths[search->path_count] = *path;
    search->paths[search->path_count++].general[search->code.sources->arch->pc] = target;
}

static enum frame_return follow(struct search *search, struct path *path)
{
    const struct frame_sources *sources = search->code.sources;
    const struct architecture *arch = sources->arch;
    uint64_t *pc = &path->general[arch->pc];
    for (struct flow flow; search->steps++ < MOST_STEPS && step(&search->code, *pc, path, &flow);) {
        *pc += flow.length;
        switch (flow.kind) {
        case FLOW_ON:
            break;
        case FLOW_CALL:
            pass_call(arch, path);
            break;
        case FLOW_SYSCALL:
            if (is_signal_return(arch, path))
                return take_signal_return(sources, path) ? RETURN_FROM_SIGNAL : RETURN_UNKNOWN;
            path_set(arch, path, (int)arch->syscall_result, (struct value){0});
            break;
        case FLOW_BRANCH:
            put_off(search, path, flow.target);
            break;
        case FLOW_JUMP:
            if (!is_new_target(search, flow.target))
                return RETURN_UNKNOWN;
            *pc = flow.target;
            break;
        case FLOW_TAIL_CALL:
        case FLOW_RETURN:
            return take_return(sources, path, flow.popped) ? RETURN_TO_CALLER : RETURN_UNKNOWN;
        case FLOW_SWITCH:
        case FLOW_HALT:
            return RETURN_UNKNOWN;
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

static bool never_goes_on(enum flow_kind kind)
{
    return kind == FLOW_JUMP || kind == FLOW_SWITCH || kind == FLOW_TAIL_CALL ||
           kind == FLOW_RETURN;
}

/* The sweep takes no branch. What follows a return or a jump was reached from a branch before. */
bool frame_code_depth(const struct frame_sources *sources, uint64_t start, uint64_t pc,
                      uint64_t *depth)
{
    const struct architecture *arch = sources->arch;
    const struct frame_sources without_stack = {arch, sources->read_code, NULL, sources->context};
    struct code code = {&without_stack};
    struct path path = {.unknown = ~register_bit(arch->sp)}, at_branch = path;
    if (pc - start > LONGEST_SWEEP)
        return false;
    at_branch.general[arch->sp] = path.general[arch->sp] = INT32_MAX;
    for (struct flow flow; start < pc && step(&code, start, &path, &flow); start += flow.length) {
        if (never_goes_on(flow.kind) && !path_get(&path, (int)arch->frame_pointer).is_known)
            path = at_branch;
        else if (flow.kind == FLOW_BRANCH)
            at_branch = path;
    }
    struct value sp = path_get(&path, (int)arch->sp);
    struct value frame = path_get(&path, (int)arch->frame_pointer);
    *depth = frame.word - sp.word;
    return start == pc && sp.is_known && frame.is_known && frame.word >= sp.word;
}

bool frame_code_reaches(const struct frame_sources *sources, uint64_t start, uint64_t address)
{
    struct search search = {{sources}};
    struct flow flow;
    is_new_target(&search, start);
    for (size_t i = 0; i < search.target_count; i++) {
        for (uint64_t pc = search.targets[i]; step(&search.code, pc, NULL, &flow);
             pc += flow.length) {
            if (address - pc < flow.length || flow.kind == FLOW_SWITCH ||
                flow.kind == FLOW_TAIL_CALL || ++search.steps == MOST_STEPS)
                return true;
            if (flow.kind == FLOW_BRANCH || flow.kind == FLOW_JUMP)
                is_new_target(&search, flow.target);
            if (never_goes_on(flow.kind))
                break;
        }
    }
    return false;
}
