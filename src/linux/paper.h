/* A thread that runs on paper, for frame_code.c and for each processor's reader of instructions.
 * Only what moves the stack and restores registers matters; any other result is just unknown. */
#pragma once

#include "linux/frame_code.h"

enum { MOST_STORES = 24, NO_REGISTER = -1 };

struct value {
    bool is_known;
    uint64_t word;
};

/* One way through a function. */
struct path {
    uint64_t general[MAX_REGISTERS];
    uint64_t unknown;
    uint64_t sp_at_call; /* the last one; or 0 */
    struct {
        uint64_t address;
        struct value value;
    } stores[MOST_STORES];
    size_t store_count;
};

static inline struct value value_plus(struct value value, int64_t amount)
{
    return (struct value){value.is_known, value.word + amount};
}

struct value path_get(const struct path *path, int index);
void path_set(const struct architecture *arch, struct path *path, int index, struct value value);
struct value path_load(const struct frame_sources *sources, const struct path *path,
                       struct value address);
void path_store(struct path *path, struct value address, struct value value);

/* Where an instruction leads. */
struct flow {
    enum flow_kind {
        FLOW_ON,
        FLOW_CALL,
        FLOW_SYSCALL,
        FLOW_BRANCH, /* to the target, or on */
        FLOW_JUMP,
        FLOW_SWITCH, /* to a place that it computes */
        FLOW_TAIL_CALL,
        FLOW_RETURN,
        FLOW_HALT,
    } kind;
    unsigned length;
    uint64_t target;
    unsigned popped; /* by a return, besides its address */
};

/* Reads ahead, since a read costs as much as twenty instructions. */
struct code {
    const struct frame_sources *sources;
    uint64_t start;
    size_t size;
    unsigned char bytes[512];
};

/* Enough for any instruction, unless the code ends there. */
const unsigned char *code_at(struct code *code, uint64_t address, size_t *size);

/* What each processor does for itself. */
struct frame_reading {
    /* Fails for what is no instruction. One that just goes on is carried out, if there is a path.
     */
    bool (*step)(struct code *code, uint64_t address, struct path *path, struct flow *flow);
    /* Where a return or a tail call leads in the end. */
    struct value (*take_return)(const struct frame_sources *sources, struct path *path);
    /* As in frame_code.h. */
    bool (*follows_call)(const struct frame_sources *sources, uint64_t address, uint64_t *target);
    void (*each_address)(struct code *code, uint64_t start, uint64_t end,
                         void (*visit)(void *context, uint64_t address), void *context);
    /* The registers that rt_sigreturn restores, and how many words above the stack pointer the
     * first lies. */
    size_t signal_order[MAX_REGISTERS], signal_count, signal_start;
};
