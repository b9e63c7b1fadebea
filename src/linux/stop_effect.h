/* What a stop would do to a thread, by the system call that /proc shows it in. */
#pragma once

#include "linux/syscall_state.h"

/* From the least harm to the most. */
enum stop_effect {
    EFFECT_NONE,         /* after our repairs */
    EFFECT_LATE_TIMEOUT, /* unless we know when the call began */
    EFFECT_UNKNOWN,      /* it is runnable, and /proc shows no call even if it is in one */
    EFFECT_WRONG_RESULT, /* or it may be; nothing repairs it */
};

enum stop_effect stop_effect_on(pid_t tid, const struct architecture *arch);
