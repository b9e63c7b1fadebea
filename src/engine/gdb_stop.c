#include "engine/gdb_stop.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/duration.h"
#include "gdb/registers.h"
#include "linux/proc.h"
#include "linux/syscall_state.h"

void gdb_processor_init(struct gdb_processor *processor, struct gdb *gdb, int thread,
                        const struct architecture *arch)
{
    processor->arch =
        arch && gdb_register_numbers(gdb, thread, arch->register_names, arch->register_count,
                                     processor->register_numbers)
            ? arch
            : NULL;
}

/* A GDB without XML support takes every stub for Linux, and makes up a system call's number. */
static void forget_made_up_syscall(struct gdb *gdb, const struct architecture *arch, int thread,
                                   struct registers *registers)
{
    const size_t size = sizeof arch->syscall_instruction;
    uint64_t *number = &registers->general[arch->syscall_number], before;
    if ((int)*number >= 0 &&
        (!gdb_read_word(gdb, thread, registers->general[arch->pc] - size, size, &before) ||
         memcmp(&before, arch->syscall_instruction, size) != 0))
        *number = UINT64_MAX;
}

/* Each restart begins the timeout anew, so the call is ended once it has waited that long in all.
 */
static int64_t result_for_interrupted(struct stop_history *history, pid_t tid,
                                      const struct architecture *arch, uint64_t sp,
                                      const struct syscall_state *call)
{
    uint64_t blocks = proc_thread_blocks(tid);
    double now = monotonic_now();
    /* Since the last repair, it has blocked once to wait and once for this stop. */
    if (blocks > history->blocks + 2 || sp != history->sp || history->syscall != call->number)
        history->first_restart = now;
    history->blocks = blocks;
    history->sp = sp;
    history->syscall = call->number;
    int64_t result;
    double timeout = syscall_timeout(tid, arch, call, &result);
    if (isnan(timeout)) /* it might then never end */
        return -EINTR;
    if (now - history->first_restart < timeout)
        return RESTART_UNLESS_HANDLED;
    history->sp = 0;
    return result;
}

bool gdb_stop_read(struct gdb *gdb, const struct gdb_processor *processor, int thread, pid_t tid,
                   struct stop_history *history, struct registers *registers)
{
    const struct architecture *arch = processor->arch;
    *registers = (struct registers){0};
    if (!arch || !gdb_read_registers(gdb, thread, processor->register_numbers, arch->register_count,
                                     registers->general))
        return !arch;
    forget_made_up_syscall(gdb, arch, thread, registers);
    struct syscall_state call = syscall_state_of(tid, arch, registers);
    if (call.needs_repair) {
        struct registers failed = *registers;
        registers->general[arch->syscall_result] =
            result_for_interrupted(history, tid, arch, registers->general[arch->sp], &call);
        gdb_change_registers(gdb, thread, arch->register_names, failed.general, registers->general,
                             arch->register_count);
    }
    syscall_reveal_restart(arch, registers, &history->restarted_call);
    return true;
}
