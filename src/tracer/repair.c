#include "tracer/repair.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/duration.h"
#include "linux/process.h"
#include "linux/syscall_state.h"
#include "linux/transfer.h"

/* At the first instruction of a signal's handler, the registers still name the call that the signal
 * interrupted. */
static bool is_after_syscall(const struct sites *sites, const struct context *context)
{
    const struct architecture *arch = context->arch;
    unsigned char before[sizeof arch->syscall_instruction];
    return sites && (int)context->registers.general[arch->syscall_number] >= 0 &&
           sites_read_code(sites, context_pc(context) - sizeof before, before, sizeof before) ==
               sizeof before &&
           memcmp(before, arch->syscall_instruction, sizeof before) == 0;
}

/* Each restart begins the timeout anew, so the call is ended once it has waited that long since the
 * first. */
static int64_t result_for_interrupted(struct repair *repair, pid_t tid,
                                      const struct architecture *arch,
                                      const struct syscall_state *call)
{
    int64_t result;
    double timeout = syscall_timeout(tid, arch, call, &result), now = monotonic_now();
    if (isnan(timeout)) /* it might then never end */
        return -EINTR;
    if (repair->state != REPAIR_RESTART) {
        repair->state = isinf(timeout) ? REPAIR_NONE : REPAIR_RESTART;
        repair->first_restart = now;
    } else if (now < repair->first_restart + timeout) {
        repair->deadline = repair->first_restart + timeout;
    } else {
        repair->state = REPAIR_NONE;
        return result;
    }
    return RESTART_UNLESS_HANDLED;
}

void repair_at_stop(struct repair *repair, const struct sites *sites, pid_t tid,
                    struct context *context, int signal)
{
    const struct architecture *arch = context->arch;
    if (repair->state == REPAIR_PIECE) {
        context->registers = repair->original;
        repair->state = REPAIR_CUT;
    }
    struct syscall_state call = syscall_state_of(tid, arch, &context->registers);
    if (call.will_wait_on && !(call.traits & SYSCALL_RESTARTS_ANOTHER))
        repair->restarted_call = call.number;
    bool may_be_cut = call.result > 0 && (call.traits & (SYSCALL_SENDS | SYSCALL_RECEIVES));
    if (repair->state == REPAIR_NONE && !call.needs_repair && !may_be_cut)
        return;
    if ((signal && process_has_signal(tid, "SigCgt", signal)) ||
        (repair->state != REPAIR_RESTART && !is_after_syscall(sites, context)))
        repair->state = REPAIR_NONE;
    else if (call.needs_repair)
        context->registers.general[arch->syscall_result] =
            result_for_interrupted(repair, tid, arch, &call);
    else if (may_be_cut && transfer_was_cut(tid, arch, &context->registers))
        repair->state = REPAIR_CUT;
    if (repair->state != REPAIR_RESTART)
        repair->deadline = 0;
}

bool repair_at_syscall_exit(struct repair *repair, pid_t tid, struct context *context)
{
    const struct architecture *arch = context->arch;
    struct syscall_state call = syscall_state_of(tid, arch, &context->registers);
    if (repair->state == REPAIR_RESTART && call.needs_repair)
        return true;
    bool was_piece = repair->state == REPAIR_PIECE;
    repair->state = REPAIR_NONE;
    repair->deadline = 0;
    if (!was_piece)
        return false;
    context->registers = repair->original;
    context->registers.general[arch->syscall_result] += call.result > 0 ? call.result : 0;
    /* If a stop has cut this piece short too, the transfer is found again at that stop. */
    if (call.will_wait_on || (uint64_t)call.result == repair->piece_size)
        repair->state = REPAIR_CUT;
    return false;
}

bool repair_before_resume(struct repair *repair, pid_t tid, struct context *context)
{
    const struct architecture *arch = context->arch;
    if (repair->state == REPAIR_CUT) {
        repair->original = context->registers;
        repair->state =
            transfer_next_piece(tid, arch, &repair->original,
                                repair->original.general[arch->syscall_result], &context->registers)
                ? REPAIR_PIECE
                : REPAIR_NONE;
        repair->piece_size = context->registers.general[arch->syscall_arguments[2]];
    }
    return repair->state != REPAIR_NONE;
}

struct registers repair_true_registers(struct repair *repair, const struct sites *sites,
                                       const struct context *context)
{
    const struct architecture *arch = context->arch;
    struct registers registers = context->registers;
    if (!is_after_syscall(sites, context))
        registers.general[arch->syscall_number] = UINT64_MAX;
    else if (repair->state == REPAIR_CUT)
        registers.general[arch->syscall_result] = RESTART_UNLESS_HANDLED;
    syscall_reveal_restart(arch, &registers, &repair->restarted_call);
    return registers;
}

bool repair_is_unfinished(const struct repair *repair)
{
    return repair->state == REPAIR_CUT || repair->state == REPAIR_PIECE;
}
