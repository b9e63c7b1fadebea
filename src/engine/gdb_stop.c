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

static bool is_syscall_at(struct gdb *gdb, const struct architecture *arch, int thread,
                          uint64_t address)
{
    const struct opcode *call = &arch->syscall_instruction;
    uint64_t code;
    return gdb_read_word(gdb, thread, address, call->size, &code) &&
           memcmp(&code, call->bytes, call->size) == 0;
}

/* A GDB without XML support takes every stub for Linux, and makes up a system call's number. */
static void forget_made_up_syscall(struct gdb *gdb, const struct architecture *arch, int thread,
                                   struct registers *registers)
{
    uint64_t *number = &registers->general[arch->syscall_number];
    if ((int)*number >= 0 &&
        !is_syscall_at(gdb, arch, thread,
                       registers->general[arch->pc] - arch->syscall_instruction.size))
        *number = UINT64_MAX;
}

/* Where GDB has no register for the call, only one that will go on shows: the kernel has moved the
 * pc back to it. One that has failed has lost its first argument, and cannot be repaired. */
static void find_syscall_at_pc(struct gdb *gdb, const struct architecture *arch, int thread,
                               struct registers *registers)
{
    uint64_t *general = registers->general;
    general[arch->syscall_number] = UINT64_MAX;
    if (!is_syscall_at(gdb, arch, thread, general[arch->pc]))
        return;
    general[arch->syscall_number] = general[arch->asked_number];
    general[arch->syscall_arguments[0]] = general[arch->asked_first_argument];
    general[arch->syscall_result] = RESTART_WITH_DEADLINE;
    general[arch->pc] += arch->syscall_instruction.size;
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
    if (arch->syscall_number < arch->register_count)
        forget_made_up_syscall(gdb, arch, thread, registers);
    else
        find_syscall_at_pc(gdb, arch, thread, registers);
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
