#include "linux/syscall_state.h"

#include <errno.h>
#include <linux/futex.h>
#include <math.h>
#include <string.h>
#include <sys/socket.h>
#include <time.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"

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
    state.will_wait_on = state.needs_repair || syscall_result_is_restart(result);
    if (state.row->subject == ON_FUTEX && state.arguments[state.row->timeout_argument])
        state.traits |= SYSCALL_HAS_TIMEOUT;
    return state;
}

uint64_t syscall_socket_flags(const struct syscall_state *call)
{
    return call->traits & SYSCALL_ON_SOCKET
               ? call->arguments[call->row->transfer == TRANSFER_MESSAGE ? 2 : 3]
               : 0;
}

bool syscall_read_blocked(pid_t tid, const struct architecture *arch, struct registers *registers)
{
    struct thread_position position;
    if (!proc_thread_position(tid, &position) || position.syscall < 0)
        return false;
    *registers = (struct registers){.unknown = arch_general_bits(arch)};
    registers->general[arch->sp] = position.sp;
    registers->general[arch->pc] = position.pc;
    registers->general[arch->syscall_number] = position.syscall;
    registers->general[arch->syscall_result] = RESTART_UNLESS_HANDLED;
    registers->unknown &= ~register_bit(arch->sp);
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++) {
        registers->general[arch->syscall_arguments[i]] = position.arguments[i];
        registers->unknown &= ~register_bit(arch->syscall_arguments[i]);
    }
    return true;
}

/* An absolute time survives a restart, and a clock of CPU time is not ours to keep. */
static bool counts_from_its_start(const struct syscall_state *call)
{
    const uint64_t *arguments = call->arguments;
    if (call->row->subject == ON_FUTEX)
        return (arguments[1] & FUTEX_CMD_MASK) == FUTEX_WAIT;
    if (call->row->subject != ON_CLOCK || !call->row->timeout_argument)
        return true;
    return !(arguments[1] & TIMER_ABSTIME) && (int)arguments[0] >= 0 &&
           (int)arguments[0] != CLOCK_PROCESS_CPUTIME_ID;
}

/* The address of the time in a struct io_uring_getevents_arg, or 0. */
static uint64_t ring_timeout(pid_t tid, const struct syscall_state *call)
{
    enum { EXTENDED = 1 << 3, ABSOLUTE = 1 << 5, REGISTERED = 1 << 6, TIME_OFFSET = 16 };
    uint64_t address = 0;
    if ((call->arguments[3] & (EXTENDED | ABSOLUTE | REGISTERED)) == EXTENDED)
        proc_read_words(tid, call->arguments[4] + TIME_OFFSET, sizeof address, &address, 1);
    return address;
}

static int64_t result_of_socket_timeout(pid_t tid, const struct syscall_state *call)
{
    uint64_t family = AF_UNIX;
    if (call->row->subject == ON_ADDRESS)
        proc_read_words(tid, call->arguments[1], sizeof(sa_family_t), &family, 1);
    return family == AF_UNIX ? -EAGAIN : -EINPROGRESS;
}

double syscall_timeout(pid_t tid, const struct architecture *arch, const struct syscall_state *call,
                       int64_t *result)
{
    const struct syscall_row *row = call->row;
    if (row->traits & (SYSCALL_RECEIVES | SYSCALL_SENDS)) {
        *result = result_of_socket_timeout(tid, call);
        return socket_timeout(tid, (int)call->arguments[0], row->traits & SYSCALL_RECEIVES);
    }
    bool is_ring = row->transfer == TRANSFER_RING;
    uint64_t argument = is_ring ? ring_timeout(tid, call) : call->arguments[row->timeout_argument];
    *result = row->timeout_result;
    if (row->traits & SYSCALL_TIMEOUT_IN_MS)
        return (int)argument < 0 ? INFINITY : (int)argument / 1e3;
    if (!(is_ring || (call->traits & SYSCALL_HAS_TIMEOUT)) || !argument ||
        (call->traits & SYSCALL_RESTARTS_ANOTHER) || !counts_from_its_start(call))
        return INFINITY;
    uint64_t time[2];
    unsigned width = is_ring || (row->traits & SYSCALL_TIME64) ? sizeof *time : arch->word_size;
    return proc_read_words(tid, argument, width, time, 2) ? time[0] + (uint32_t)time[1] / 1e9 : NAN;
}

bool syscall_lowers_its_timeout(const struct syscall_state *call)
{
    const uint64_t *asked = &call->arguments[call->row->timeout_argument];
    return call->row->subject == ON_CLOCK && asked[0] == asked[1];
}

void syscall_reveal_restart(const struct architecture *arch, struct registers *registers, int *last)
{
    uint64_t *number = &registers->general[arch->syscall_number];
    if (syscall_numbered(arch->numbering, (int)*number)->traits & SYSCALL_RESTARTS_ANOTHER)
        *number = *last > 0 ? (uint64_t)*last : *number;
    else if (arch_signed(arch, registers->general[arch->syscall_result]) == RESTART_WITH_DEADLINE)
        *last = (int)*number;
}
