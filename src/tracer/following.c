#include "tracer/following.h"

#include <signal.h>

#include "linux/proc.h"
#include "linux/process.h"
#include "linux/transfer.h"

static const double calls_per_second = 500, delicate_calls_per_second = 2000;
static const double shortest_rest = 0.125, longest_rest = 8, least_allowance = 0.02;

/* A try begins with little, so that a busy thread soon shows as such, and a brief one is spared. */
bool following_decide(struct following *following, double now)
{
    following->is_on = following->is_wanted && now >= following->rests_until;
    if (following->is_on && !following->since) {
        following->since = now;
        following->allowance =
            allowance_of(fmin(shortest_rest, fmax(least_allowance, now - following->born)), now);
    }
    following->has_been_on |= following->is_on;
    return following->is_on;
}

void following_note_hold(struct following *following, double stopped, double now)
{
    if (following->is_on && following->allowance.whole_again > stopped)
        following->allowance.whole_again += now - stopped;
}

/* The rests grow for as long as each try finds the thread still busy. */
static void count_call(struct following *following, double affordable, double now)
{
    double most = following->is_delicate ? delicate_calls_per_second : calls_per_second;
    if (allowance_spend(&following->allowance, fmax(calls_per_second / 2, fmin(most, affordable)),
                        now))
        return;
    bool was_quiet = now - following->since > fmin(following->rest, 1) || following->is_delicate;
    following->rest = was_quiet ? shortest_rest : fmin(4 * following->rest, longest_rest);
    following->rests_until = now + following->rest;
    following->since = 0;
}

void following_give_way(struct following *following, double now)
{
    if (!following->is_delicate)
        following->rests_until = fmax(following->rests_until, now + shortest_rest);
}

/* Only a traced thread is woken by a signal that it ignores. The mask outlives us, so it serves
 * only where no repair could. */
static void shield(struct following *following, pid_t tid)
{
    const uint64_t ignored_by_default =
        signal_bit(SIGCHLD) | signal_bit(SIGCONT) | signal_bit(SIGURG) | signal_bit(SIGWINCH);
    uint64_t ignored = proc_status_number(tid, "SigIgn", 16) |
                       (ignored_by_default & ~proc_status_number(tid, "SigCgt", 16));
    following->mask = stop_signal_mask(tid);
    following->is_shielded = stop_set_signal_mask(tid, following->mask | ignored);
}

void following_enter(struct following *following, pid_t tid, const struct context *context,
                     double affordable, double now)
{
    following->place = AT_ENTRY;
    following->entered = now;
    if (!following->is_on)
        return;
    count_call(following, affordable, now);
    struct syscall_state call = syscall_state_of(tid, context->arch, &context->registers);
    bool may_be_beyond_repair = transfer_may_be_beyond_repair(&call);
    if ((call.traits & SYSCALL_ENDS_EARLY) || may_be_beyond_repair)
        shield(following, tid);
    if (may_be_beyond_repair && !following->is_delicate)
        following->is_delicate = !transfer_can_be_finished(tid, context->arch, &call);
}

bool following_skip(struct following *following, pid_t tid, struct context *context)
{
    if (thread_is_filtered(tid))
        return false;
    arch_repeat_syscall(context->arch, &context->registers);
    following->place = IN_SKIPPED_CALL;
    return true;
}

void following_exit(struct following *following, pid_t tid, const struct context *context)
{
    following->place = BETWEEN_CALLS;
    following->exit_pc = context_pc(context);
    if (following->is_shielded)
        stop_set_signal_mask(tid, following->mask);
    following->is_shielded = false;
}
