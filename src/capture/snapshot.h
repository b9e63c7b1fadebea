/* A paused thread's registers, its stack, and the memory that they point to. */
#pragma once

#include "linux/arch.h"
#include "symbols/layout.h"

struct block {
    uint64_t address;
    size_t size, offset; /* the offset is in the snapshot's bytes */
};

struct snapshot {
    const struct architecture *arch;
    struct registers registers;
    struct block *blocks; /* the stack's come first */
    size_t block_count, size;
    char *bytes;
    struct address_range stack;
};

struct snapshot_request {
    pid_t tid;
    bool is_main_thread;
    const struct architecture *arch;
    const struct registers *registers;
    const struct layout *layout;
    size_t frames; /* for how many to take the stack */
};

/* The first takes the stack, and the second adds what that points to. */
struct snapshot *snapshot_create(const struct snapshot_request *request);
void snapshot_follow_pointers(struct snapshot *snapshot, pid_t tid, const struct layout *layout);
void snapshot_destroy(struct snapshot *snapshot);

/* Whether the stack may go on above `sp` beyond what was copied. */
bool snapshot_may_lack_stack(const struct snapshot *snapshot, uint64_t sp);
/* Fails unless the snapshot has all of the word. */
bool snapshot_read_word(const struct snapshot *snapshot, uint64_t address, uint64_t *word);
