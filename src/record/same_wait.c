#include "record/same_wait.h"

#include <sys/param.h>

#include "base/map.h"

enum { LONGEST_FINGERPRINT = 16 << 10 };

static uint64_t fingerprint(const struct same_wait *wait, pid_t proc_id)
{
    char bytes[LONGEST_FINGERPRINT];
    return hash_bytes(bytes, proc_read_memory(proc_id, wait->sp, bytes, wait->fingerprint_size));
}

bool same_wait_begin(struct same_wait *wait, pid_t proc_id, const struct engine_event *pause)
{
    const uint64_t *general = pause->registers.general;
    uint64_t sp = general[pause->arch->sp], blocks = proc_thread_blocks(proc_id);
    /* Above a thread's stack lies its control block, which others write to. */
    uint64_t top = general[pause->arch->thread_pointer] - pause->arch->control_block_depth;
    *wait = (struct same_wait){sp, general[pause->arch->pc], blocks,
                               blocks + (pause->is_unstopped ? 0 : 1 + pause->stops_to_come),
                               .fingerprint_size = MIN(top - sp, LONGEST_FINGERPRINT)};
    wait->fingerprint = fingerprint(wait, proc_id);
    return blocks != 0;
}

/* It could also have blocked in a new wait at the same place, but then its stack would differ. */
bool same_wait_holds(struct same_wait *wait, pid_t proc_id, char state)
{
    struct thread_position position;
    if ((state != 'S' && state != 'D') || proc_thread_blocks(proc_id) != wait->blocks)
        return false;
    if (!wait->is_confirmed)
        wait->is_confirmed = proc_thread_position(proc_id, &position) && position.sp == wait->sp &&
                             position.pc == wait->pc &&
                             fingerprint(wait, proc_id) == wait->fingerprint;
    return wait->is_confirmed;
}

bool same_wait_has_not_run(struct same_wait *wait, pid_t proc_id)
{
    uint64_t before = wait->turns;
    wait->turns = proc_thread_turns(proc_id);
    return before && wait->turns == before;
}
