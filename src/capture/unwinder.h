/* Finds the true frames of a snapshot, in microseconds and without GDB.
 *
 * Unwind tables lead from frame to frame. Where they have a gap, the caller comes from the frame
 * pointer or from the function's own instructions, and must stand behind a call in mapped code.
 * GDB would guess there, so it is given each stretch between two gaps on its own. */
#pragma once

#include "capture/snapshot.h"
#include "symbols/generated_code.h"

struct unwound_frame {
    uint64_t address;
    bool is_return_address; /* and not the place where the frame was interrupted */
    uint64_t sp;
};

/* Zeroed, it has not been made. */
struct walk {
    struct unwound_frame *frames; /* innermost first */
    size_t count;
    struct stretch {
        struct registers registers; /* of its first frame */
        size_t first, count;
        bool ends_at_gap; /* so whatever GDB finds beyond is a guess */
    } * stretches;
    size_t stretch_count;
    bool is_cut;                 /* it ends before the outermost frame, and not at the limit */
    bool lacks_other_stack;      /* it is cut where the thread came from another stack */
    struct registers last;       /* those of the last frame, if that is at the limit */
    struct generated_code *code; /* if any frame is in such; else NULL */
    uint64_t mark;
};

struct walk_request {
    const struct snapshot *snapshot;
    const struct layout *layout;
    struct generated_code *code;
    pid_t tid; /* in whose memory that code is read */
    size_t most_frames;
};

void walk_init(struct walk *walk, const struct walk_request *request);
void walk_deinit(struct walk *walk);

/* A return address can lie just past the code that made the call. */
static inline uint64_t frame_place(const struct unwound_frame *frame)
{
    return frame->address - frame->is_return_address;
}
