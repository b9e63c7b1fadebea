#include "tracer/patch.h"

#include <string.h>
#include <unistd.h>

/* Other breakpoints may lie among the later bytes. */
static bool finds(const struct patch *patch, int memory, const unsigned char *first)
{
    unsigned char bytes[sizeof patch->original];
    size_t step = patch->breakpoint.size;
    if (pread(memory, bytes, patch->size, (off_t)patch->address) != (ssize_t)patch->size)
        return false;
    for (size_t at = step; at + step <= patch->size; at += step)
        if (memcmp(bytes + at, patch->original + at, step) != 0 &&
            memcmp(bytes + at, patch->breakpoint.bytes, step) != 0)
            return false;
    return memcmp(bytes, first, step) == 0;
}

static bool replace(const struct patch *patch, int memory, const unsigned char *from,
                    const unsigned char *to, int change)
{
    uint16_t count;
    size_t size = patch->breakpoint.size;
    if (!finds(patch, memory, from) ||
        pwrite(memory, to, size, (off_t)patch->address) != (ssize_t)size)
        return false;
    if (patch->semaphore &&
        pread(memory, &count, sizeof count, (off_t)patch->semaphore) == sizeof count &&
        count + change >= 0)
        return pwrite(memory, &(uint16_t){count + change}, sizeof count, (off_t)patch->semaphore);
    return true;
}

bool patch_apply(const struct patch *patch, int memory)
{
    return replace(patch, memory, patch->original, patch->breakpoint.bytes, 1);
}

bool patch_undo(const struct patch *patch, int memory)
{
    return replace(patch, memory, patch->breakpoint.bytes, patch->original, -1);
}
