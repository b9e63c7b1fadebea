#include "linux/stop_effect.h"

#include <math.h>
#include <string.h>

#include "base/text.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "linux/transfer.h"

/* The events that have come when it is stopped are all that it returns. */
static bool awaits_several_events(const struct syscall_state *call)
{
    return same_string(call->name, "io_getevents") && call->arguments[1] > 1;
}

enum stop_effect stop_effect_on(pid_t tid, const struct architecture *arch)
{
    struct registers registers;
    struct thread_status status;
    bool is_blocked = arch && syscall_read_blocked(tid, arch, &registers);
    if (!arch || !proc_thread_status(tid, &status) || status.state == 't')
        return EFFECT_NONE;
    if (!is_blocked) /* though it may be by now */
        return strchr("RS", status.state) ? EFFECT_UNKNOWN : EFFECT_NONE;
    struct syscall_state call = syscall_state_of(tid, arch, &registers);
    if (call.traits & SYSCALL_ENDS_EARLY)
        return EFFECT_WRONG_RESULT;
    if (status.state == 'D') /* the stop then waits for the call */
        return EFFECT_NONE;
    if (!(call.traits & (SYSCALL_RESUMES | SYSCALL_FAILS_ON_STOP)) ||
        awaits_several_events(&call) ||
        (call.row->transfer && !transfer_can_be_finished(tid, arch, &call)))
        return EFFECT_WRONG_RESULT;
    bool is_restarted = (call.traits & SYSCALL_FAILS_ON_STOP) ||
                        ((call.traits & SYSCALL_KEEPS_DEADLINE) && thread_is_filtered(tid));
    return is_restarted && !isinf(syscall_timeout(tid, arch, &call, &(int64_t){0}))
               ? EFFECT_LATE_TIMEOUT
               : EFFECT_NONE;
}
