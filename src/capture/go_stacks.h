/* Go's runtime does some of a goroutine's work on the thread's system stack. Its unwind tables do
 * not say so, and lead on into whatever was left there. The frame pointers lead back. */
#pragma once

#include "capture/unwinder.h"
#include "linux/frame_code.h"

struct stack_switch {
    uint64_t function; /* that makes it; or 0, if there is none */
    bool is_final;     /* the thread then works for no goroutine */
};
struct stack_switch go_switch_at(const struct layout *layout, uint64_t address);

/* Turns the registers of a frame in that function into its caller's. Fails unless the function has
 * left a frame record on the goroutine's stack. */
bool go_step_to_goroutine(const struct snapshot *snapshot, const struct frame_sources *sources,
                          uint64_t function, struct registers *registers);
