/* Tells from /proc, without a pause, whether a thread is still in the wait that a pause found. */
#pragma once

#include "engine/engine.h"

struct same_wait {
    uint64_t sp, pc;
    uint64_t blocks_at_pause, blocks; /* the second is what it has once it waits again */
    uint64_t fingerprint;             /* of the innermost part of its stack */
    size_t fingerprint_size;
    bool is_confirmed;
    uint64_t turns; /* on a CPU, when that was last asked */
};

/* While the thread is paused. Fails if /proc does not show it. */
bool same_wait_begin(struct same_wait *wait, pid_t proc_id, const struct engine_event *pause);
bool same_wait_holds(struct same_wait *wait, pid_t proc_id, char state);
/* Far cheaper, but blind to a thread that is awake and has yet to get a CPU. Where it is false, the
 * one above must be asked before this is again. */
bool same_wait_has_not_run(struct same_wait *wait, pid_t proc_id);
