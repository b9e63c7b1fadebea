/* What a function's instructions tell of its frame, where no unwind table does, or where the table
 * needs a register that we lack. paper.h has what each processor adds to this. */
#pragma once

#include "linux/arch.h"

/* A paused thread's program. */
struct frame_sources {
    const struct architecture *arch;
    size_t (*read_code)(void *context, uint64_t address, unsigned char *bytes, size_t size);
    bool (*read_stack)(void *context, uint64_t address, uint64_t *word);
    void *context;
};

/* Whether a call ends at `address`. `target` is then its own, or 0 if it is indirect. */
bool frame_code_follows_call(const struct frame_sources *sources, uint64_t address,
                             uint64_t *target);

enum frame_return { RETURN_UNKNOWN, RETURN_TO_CALLER, RETURN_FROM_SIGNAL };

/* Runs the function on paper, from its pc to a return, and gives the registers after that. */
enum frame_return frame_code_run_to_return(const struct frame_sources *sources, bool is_after_call,
                                           struct registers *registers);

/* How far the stack pointer at `pc` lies below the frame pointer, by the instructions since
 * `start`. Fails if the function has none, or has moved the stack by an amount that varies. */
bool frame_code_depth(const struct frame_sources *sources, uint64_t start, uint64_t pc,
                      uint64_t *depth);

/* Whether the code from `start` can come to `address` without a call. It may, after a switch. */
bool frame_code_reaches(const struct frame_sources *sources, uint64_t start, uint64_t address);

/* Tells of each fixed address that the code in a range puts into a register. */
void frame_code_each_address(const struct frame_sources *sources, uint64_t start, uint64_t end,
                             void (*visit)(void *context, uint64_t address), void *context);
