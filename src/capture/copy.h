/* A paused thread's registers, its stack, and the memory that they point to. */
#pragma once

#include "capture/modules.h"
#include "linux/arch.h"

struct block {
    uint64_t address;
    size_t size, offset; /* the offset is in the copy's bytes */
};

struct copy {
    const struct architecture *arch;
    struct registers registers;
    struct block *blocks; /* the stack's come first */
    size_t block_count, size;
    char *bytes;
};

/* How much to take. */
struct copy_reach {
    size_t frames;
    bool follow_pointers;
};

struct copy *copy_create(pid_t tid, const struct architecture *arch,
                         const struct registers *registers, const struct layout *layout,
                         struct copy_reach reach);
void copy_destroy(struct copy *copy);

/* Changes when the innermost part of a blocked thread's stack does. */
uint64_t stack_fingerprint(pid_t tid, const struct architecture *arch,
                           const struct registers *registers, const struct layout *layout);
