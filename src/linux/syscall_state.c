#include "linux/syscall_state.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"

enum { RESTART_WITH_DEADLINE = -516, LAST_RESTART_CODE = -512 };

static void look_into_socketcall(pid_t tid, const struct architecture *arch,
                                 struct syscall_state *state)
{
    uint64_t which = state->arguments[0], arguments[SYSCALL_ARGUMENTS] = {0};
    if (!which || which >= arch->socket_call_count)
        return;
    const struct socket_call *call = &arch->socket_calls[which];
    state->name = call->name;
    if (proc_read_words(tid, state->arguments[1], arch->word_size, arguments,
                        call->argument_count)) {
        state->number = syscall_number_of(arch->numbering, call->like ? call->like : call->name);
        state->row = syscall_numbered(arch->numbering, state->number);
        memcpy(state->arguments, arguments, sizeof arguments);
    }
}

struct syscall_state syscall_state_of(pid_t tid, const struct architecture *arch,
                                      const struct registers *registers)
{
    struct syscall_state state = {.number = -1};
    if (!arch || (int)registers->general[arch->syscall_number] < 0)
        return state;
    state.number = (int)registers->general[arch->syscall_number];
    state.row = syscall_numbered(arch->numbering, state.number);
    state.name = state.row->name;
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        state.arguments[i] = registers->general[arch->syscall_arguments[i]];
    if (same_string(state.name, "socketcall"))
        look_into_socketcall(tid, arch, &state);
    state.traits = state.row->traits;
    int64_t result = state.result = arch_signed(arch, registers->general[arch->syscall_result]);
    state.needs_repair = result == -EINTR && (state.traits & SYSCALL_FAILS_ON_STOP);
    state.will_wait_on =
        state.needs_repair || (result >= RESTART_WITH_DEADLINE && result <= LAST_RESTART_CODE);
    if (result == RESTART_WITH_DEADLINE) /* as for a timed futex */
        state.traits |= SYSCALL_HAS_TIMEOUT;
    return state;
}

double syscall_timeout(pid_t tid, const struct architecture *arch, const struct syscall_state *call,
                       int64_t *result)
{
    const struct syscall_row *row = call->row;
    if (row->traits & (SYSCALL_RECEIVE_TIMEOUT | SYSCALL_SEND_TIMEOUT)) {
        *result = -EAGAIN;
        return socket_timeout((pid_t)proc_status_number(tid, "Tgid", 10), (int)call->arguments[0],
                              row->traits & SYSCALL_RECEIVE_TIMEOUT);
    }
    uint64_t argument = call->arguments[row->timeout_argument], time[2];
    *result = row->timeout_result;
    if (row->traits & SYSCALL_TIMEOUT_IN_MS)
        return (int)argument < 0 ? INFINITY : (int)argument / 1e3;
    unsigned width = row->traits & SYSCALL_TIME64 ? sizeof *time : arch->word_size;
    if (!row->timeout_argument || !argument)
        return INFINITY;
    return proc_read_words(tid, argument, width, time, 2) ? time[0] + (uint32_t)time[1] / 1e9 : NAN;
}

void syscall_reveal_restart(const struct architecture *arch, struct registers *registers, int *last)
{
    uint64_t *number = &registers->general[arch->syscall_number];
    if (syscall_numbered(arch->numbering, (int)*number)->traits & SYSCALL_RESTARTS_ANOTHER)
        *number = *last > 0 ? (uint64_t)*last : *number;
    else if (arch_signed(arch, registers->general[arch->syscall_result]) == RESTART_WITH_DEADLINE)
        *last = (int)*number;
}
