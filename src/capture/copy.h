/* A paused thread's registers, its stack, and the memory that they point to. */
#pragma once

#include "capture/modules.h"
#include "linux/arch.h"

/* Stands in vector registers that were not read: a NaN both as a double and as floats, which GDB
 * prints so. */
#define UNREAD_VECTOR UINT64_C(0x7ffdead07ffdead0)
#define UNREAD_DOUBLE "nan(0xdead07ffdead0)"
#define UNREAD_FLOAT "nan(0x7dead0)"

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
