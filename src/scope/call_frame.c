#include "scope/call_frame.h"

#include "linux/frame_code.h"

static size_t read_live_code(void *context, uint64_t address, unsigned char *bytes, size_t size)
{
    const struct followed_thread *thread = context;
    return proc_read_memory(thread->proc_id, address, bytes, size);
}

/* A site in the middle of an instruction would corrupt the program, and the unwinder has gone by
 * files, one of which may since have been replaced. So the call must be there in memory too. */
struct call_frame call_frame_of(const struct followed_thread *thread, const struct capture *capture,
                                const struct filter_match *match)
{
    if (!match->caller)
        return (struct call_frame){.may_lie_beyond = capture->walk.is_cut};
    const struct unwound_frame *caller = &capture->walk.frames[match->caller];
    struct frame_sources live = {thread->process->arch, read_live_code, .context = (void *)thread};
    return (struct call_frame){caller->address, caller->sp, match->sought,
                               caller->is_return_address &&
                                   frame_code_follows_call(&live, caller->address, &(uint64_t){0}),
                               capture->walk.is_cut};
}

struct region_ends region_ends_among(const struct places *places)
{
    uint64_t addresses[2] = {0};
    for (const struct found_place *it = places->items; it < places->items + places->count; it++) {
        if (it->is_later_part)
            continue;
        if (it->semaphore || addresses[it->sought])
            return (struct region_ends){0};
        addresses[it->sought] = it->entry;
    }
    return addresses[0] ? (struct region_ends){addresses[0], addresses[1]}
                        : (struct region_ends){0};
}
