/* The system call at whose end a thread has stopped, and what the stop did to it. A `tid` of 0 is a
 * thread that /proc does not show, whose memory and descriptors are then not read. */
#pragma once

#include "linux/arch.h"

/* As a result, makes the kernel restart the call, unless a signal handler runs first. */
enum { RESTART_UNLESS_HANDLED = -514 };
/* The same, but as restart_syscall. */
enum { RESTART_WITH_DEADLINE = -516 };

static inline bool syscall_result_is_restart(int64_t result)
{
    return result >= RESTART_WITH_DEADLINE && result <= -512;
}

struct syscall_state {
    int number;       /* -1 for none */
    const char *name; /* NULL for a call that is newer than our table */
    const struct syscall_row *row;
    uint64_t arguments[SYSCALL_ARGUMENTS];
    unsigned traits;
    int64_t result;
    bool will_wait_on; /* the stop interrupted it, and it goes on afterwards */
    bool needs_repair; /* unless we make it go on, it fails */
};

/* Without an architecture, there is no call. */
struct syscall_state syscall_state_of(pid_t tid, const struct architecture *arch,
                                      const struct registers *registers);

/* Such as MSG_WAITALL; 0 for a call that has none. */
uint64_t syscall_socket_flags(const struct syscall_state *call);

/* What /proc shows of a thread that is blocked in a call, as if a stop had interrupted that. */
bool syscall_read_blocked(pid_t tid, const struct architecture *arch, struct registers *registers);

/* The seconds for which a restart would wait anew: infinite if the call has no such timeout, or NaN
 * if that cannot be read. `result` is what the call gives when they have passed. */
double syscall_timeout(pid_t tid, const struct architecture *arch, const struct syscall_state *call,
                       int64_t *result);
/* Whether an interrupted call has replaced its timeout with the time that is left. */
bool syscall_lowers_its_timeout(const struct syscall_state *call);

/* After one stop, the kernel goes on with a sleep as restart_syscall. This puts the number of the
 * real call into the registers, and keeps it in `last` for the thread's next stop. */
void syscall_reveal_restart(const struct architecture *arch, struct registers *registers,
                            int *last);
