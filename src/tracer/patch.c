#include "tracer/patch.h"

#include <unistd.h>

#include "linux/instruction.h"

/* Other breakpoints may lie among the later bytes. */
static bool finds(const struct patch *patch, int memory, unsigned char first)
{
    unsigned char bytes[sizeof patch->original];
    if (pread(memory, bytes, patch->size, (off_t)patch->address) != (ssize_t)patch->size)
        return false;
    for (unsigned i = 1; i < patch->size; i++)
        if (bytes[i] != patch->original[i] && bytes[i] != BREAKPOINT_BYTE)
            return false;
    return bytes[0] == first;
}

static bool replace(const struct patch *patch, int memory, unsigned char from, unsigned char to,
                    int change)
{
    uint16_t count;
    if (!finds(patch, memory, from) || pwrite(memory, &to, 1, (off_t)patch->address) != 1)
        return false;
    if (patch->semaphore &&
        pread(memory, &count, sizeof count, (off_t)patch->semaphore) == sizeof count &&
        count + change >= 0)
        return pwrite(memory, &(uint16_t){count + change}, sizeof count, (off_t)patch->semaphore);
    return true;
}

bool patch_apply(const struct patch *patch, int memory)
{
    return replace(patch, memory, patch->original[0], BREAKPOINT_BYTE, 1);
}

bool patch_undo(const struct patch *patch, int memory)
{
    return replace(patch, memory, BREAKPOINT_BYTE, patch->original[0], -1);
}
