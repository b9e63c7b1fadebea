/* What a held thread's registers and stack say of a call, by the processor's calling convention. */
#pragma once

#include "capture/roster.h"

/* A held thread, and where it stands. */
struct stop {
    struct engine *engine;
    const struct followed_thread *thread;
    const struct engine_event *event;
    uint64_t pc, sp;
};

struct stop stop_of(struct engine *engine, const struct followed_thread *thread,
                    const struct engine_event *event);

/* These are for a thread at a function's first instruction. An address that cannot be read is 0. */
uint64_t entry_caller_sp(const struct stop *stop);
uint64_t entry_return_address(const struct stop *stop);
void entry_arguments(const struct stop *stop, uint64_t arguments[CALL_ARGUMENTS]);
/* Where the stack pointer will be after the longjmp that begins there. */
uint64_t entry_longjmp_sp(const struct stop *stop, uint64_t pointer_guard);

/* What a call's frame is known by. */
struct frame_marks {
    uint64_t
        top; /* the caller's stack pointer, which the return restores; 0 if there is no frame */
    uint64_t return_address, thread_pointer;
};

bool frame_lies_below(struct frame_marks frame, uint64_t sp);
bool frame_lies_above(struct frame_marks frame, uint64_t sp);
bool frame_is_gone(struct frame_marks frame, const struct stop *stop);
bool frame_has_just_returned(struct frame_marks frame, const struct stop *stop);
