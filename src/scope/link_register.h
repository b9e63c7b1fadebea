/* Where a call leaves its return address in a register, the function may keep it anywhere. */
#pragma once

#include "capture/roster.h"

/* Whether it is surely in no register, and nowhere between the stack pointer and `frame_top`. */
bool return_address_is_lost(const struct followed_thread *thread, const struct registers *registers,
                            uint64_t frame_top, uint64_t return_address);
