#include "tracer/repair.h"

#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/duration.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "linux/transfer.h"

/* At the first instruction of a signal's handler, the registers still name the call that the signal
 * interrupted. */
static bool is_after_syscall(const struct sites *sites, const struct context *context)
{
    const struct architecture *arch = context->arch;
    const struct opcode *call = &arch->syscall_instruction;
    unsigned char before[sizeof call->bytes];
    return sites && (int)context->registers.general[arch->syscall_number] >= 0 &&
           sites_read_code(sites, context_pc(context) - call->size, before, call->size) ==
               call->size &&
           memcmp(before, call->bytes, call->size) == 0;
}

/* Each restart begins the timeout anew, so the call is ended when its first has passed. */
static int64_t result_for_interrupted(struct repair *repair, pid_t tid,
                                      const struct architecture *arch,
                                      const struct syscall_state *call)
{
    int64_t result;
    double timeout = syscall_timeout(tid, arch, call, &result), now = monotonic_now();
    if (isnan(timeout)) /* it might then never end */
        return -EINTR;
    if (repair->state != REPAIR_RESTART)
        repair->timeout_ends =
            (repair->began && !syscall_lowers_its_timeout(call) ? repair->began : now) + timeout;
    repair->is_connecting = call->row->subject == ON_ADDRESS;
    bool has_passed = now >= repair->timeout_ends;
    repair->state = has_passed || isinf(timeout) ? REPAIR_NONE : REPAIR_RESTART;
    return has_passed ? result : RESTART_UNLESS_HANDLED;
}

static bool needs_restart(pid_t tid, const struct syscall_state *call)
{
    return call->needs_repair ||
           (call->result == RESTART_WITH_DEADLINE && (call->traits & SYSCALL_KEEPS_DEADLINE) &&
            thread_is_filtered(tid));
}

/* An interrupt can overtake the signal that has cut a call, and a detach may follow at once. */
static bool has_signal_to_come(pid_t tid)
{
    return (proc_status_number(tid, "SigPnd", 16) | proc_status_number(tid, "ShdPnd", 16)) &
           ~proc_status_number(tid, "SigBlk", 16);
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
    bool may_be_cut = call.result > 0 && call.row->transfer && !repair->is_settled &&
                      (signal || !repair->was_untouched || has_signal_to_come(tid));
    bool restarts = needs_restart(tid, &call);
    if (repair->state == REPAIR_NONE && !restarts && !may_be_cut)
        return;
    if ((signal && process_has_signal(tid, "SigCgt", signal)) ||
        (repair->state != REPAIR_RESTART && !is_after_syscall(sites, context)))
        repair->state = REPAIR_NONE;
    else if (restarts)
        context->registers.general[arch->syscall_result] =
            result_for_interrupted(repair, tid, arch, &call);
    else if (may_be_cut && repair->state != REPAIR_CUT &&
             (uint64_t)call.result <
                 (repair->least_result = transfer_least_result(tid, arch, &call)))
        repair->state = REPAIR_CUT;
}

void repair_at_syscall_entry(struct repair *repair, double now)
{
    repair->began = now;
    repair->is_settled = false;
    repair->deadline = repair->state == REPAIR_RESTART ? repair->timeout_ends : 0;
}

static void add_piece(struct repair *repair, struct context *context,
                      const struct syscall_state *piece)
{
    context->registers = repair->original;
    if (piece->result > 0)
        context->registers.general[context->arch->syscall_result] += piece->result;
    /* If a stop has cut this piece short too, the transfer is found again at that stop. */
    if (piece->will_wait_on || (uint64_t)piece->result == repair->piece_size)
        repair->state = REPAIR_CUT;
    else
        repair->is_settled = piece->result <= 0;
}

bool repair_at_syscall_exit(struct repair *repair, pid_t tid, struct context *context,
                            bool was_interrupted)
{
    const struct architecture *arch = context->arch;
    struct syscall_state call = syscall_state_of(tid, arch, &context->registers);
    repair->was_untouched = !was_interrupted;
    repair->deadline = 0;
    /* Another thread may take the signal that woke this one, and then no stop would follow. */
    if (repair->state != REPAIR_PIECE && needs_restart(tid, &call))
        return true;
    bool was_piece = repair->state == REPAIR_PIECE;
    if (repair->state == REPAIR_RESTART && call.result == -EALREADY)
        context->registers.general[arch->syscall_result] = -EINPROGRESS;
    repair->state = REPAIR_NONE;
    if (was_piece)
        add_piece(repair, context, &call);
    return false;
}

bool repair_before_resume(struct repair *repair, pid_t tid, struct context *context)
{
    struct piece piece;
    if (repair->state == REPAIR_CUT && transfer_next_piece(tid, context->arch, &context->registers,
                                                           repair->least_result, &piece)) {
        repair->state = REPAIR_PIECE;
        repair->original = context->registers;
        repair->piece_size = piece.size;
        context->registers = piece.registers;
    } else if (repair->state == REPAIR_CUT) {
        repair->state = REPAIR_NONE;
    }
    return repair->state != REPAIR_NONE;
}

void repair_lose_sight(struct repair *repair)
{
    repair->began = 0;
    repair->was_untouched = repair->is_settled = false;
}

struct registers repair_true_registers(struct repair *repair, const struct sites *sites,
                                       const struct context *context)
{
    const struct architecture *arch = context->arch;
    struct registers registers = context->registers;
    if (repair->state == REPAIR_PIECE) {
        registers = repair->original;
        registers.has_vectors = registers.has_floats = false;
    } else if (!is_after_syscall(sites, context)) {
        registers.general[arch->syscall_number] = UINT64_MAX;
    } else if (repair->state == REPAIR_CUT) {
        registers.general[arch->syscall_result] = RESTART_UNLESS_HANDLED;
    }
    syscall_reveal_restart(arch, &registers, &repair->restarted_call);
    return registers;
}

bool repair_is_unfinished(const struct repair *repair)
{
    static const double patience_with_timeouts = 0.25;
    if (repair->state != REPAIR_RESTART)
        return repair->state != REPAIR_NONE;
    return repair->is_connecting || repair->timeout_ends < monotonic_now() + patience_with_timeouts;
}
