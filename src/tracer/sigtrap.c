#include "tracer/sigtrap.h"

#include <signal.h>
#include <unistd.h>

#include "base/text.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "tracer/inject.h"
#include "tracer/running.h"

/* The words of the kernel's struct sigaction. The C libraries' begin with the handler too. */
enum { HANDLER, FLAGS };
enum { IGNORING_HANDLER = 1 };
static const double changes_per_second = 500, retry_interval = 0.01;

static void set_handler(struct process_sigtrap *state, uint64_t handler)
{
    state->action = !handler                      ? TRAP_DEFAULT
                    : handler == IGNORING_HANDLER ? TRAP_IGNORED
                                                  : TRAP_HANDLED;
    state->handler = handler;
    state->was_delivered = false;
    state->is_reset &= state->action != TRAP_DEFAULT;
}

static bool blocks(uint64_t mask)
{
    return mask & signal_bit(SIGTRAP);
}

static bool any_thread_blocks(const struct tracees *tracees, const struct process *process)
{
    REGISTRY_EACH (const struct thread, thread, &tracees->threads)
        if (thread->process == process && blocks(thread->sigtrap.mask))
            return true;
    return false;
}

static void read_from_proc(struct tracees *tracees, struct process *process, pid_t tid)
{
    set_handler(&process->sigtrap, process_has_signal(tid, "SigIgn", SIGTRAP));
    if (process_has_signal(tid, "SigCgt", SIGTRAP))
        process->sigtrap.action = TRAP_HANDLER_UNKNOWN;
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->process == process)
            thread->sigtrap.mask = proc_status_number(thread->tid, "SigBlk", 16);
}

bool sigtrap_prepare(struct tracees *tracees, struct process *process)
{
    struct process_sigtrap *state = &process->sigtrap;
    if (state->action == TRAP_UNREAD)
        read_from_proc(tracees, process, process->pid);
    if (state->action == TRAP_DEFAULT)
        return true;
    if (thread_has_own_filter(process->pid))
        return state->action != TRAP_IGNORED && !any_thread_blocks(tracees, process);
    if (state->action == TRAP_HANDLER_UNKNOWN) {
        sites_withdraw(process->sites, WITHDRAWN_FOR_SIGTRAP, true);
        state->next_try = state->next_try ? state->next_try : monotonic_now();
    }
    return true;
}

bool sigtrap_is_at_default(struct tracees *tracees, struct thread *thread)
{
    struct process *process = thread->process;
    if (process->sigtrap.is_reset || process_has_signal(thread->tid, "SigIgn", SIGTRAP) ||
        process_has_signal(thread->tid, "SigCgt", SIGTRAP))
        return false;
    if (process->sigtrap.action != TRAP_DEFAULT)
        read_from_proc(tracees, process, thread->tid);
    thread->sigtrap.mask = proc_status_number(thread->tid, "SigBlk", 16);
    return true;
}

void sigtrap_inherit(struct thread *child, const struct thread *parent)
{
    child->sigtrap.mask = parent->sigtrap.mask;
    child->process->sigtrap = parent->process->sigtrap;
}

void sigtrap_after_exec(struct process_sigtrap *new, const struct process_sigtrap *old)
{
    if (old->action == TRAP_IGNORED && old->is_reset)
        *new = *old;
}

/* The C library's own signals are left out, and those that cannot be blocked. */
static bool agree_but_for_sigtrap(uint64_t a, uint64_t b)
{
    return !((a ^ b) & (signal_bit(SIGSYS + 1) - 1) &
             ~(signal_bit(SIGTRAP) | signal_bit(SIGKILL) | signal_bit(SIGSTOP)));
}

/* If the mask has changed unseen, it may still show a sigfillset: nobody names these two. */
static bool seems_blocked(const struct thread *thread, uint64_t mask)
{
    const uint64_t unnamed = signal_bit(SIGSTKFLT) | signal_bit(SIGPWR);
    uint64_t known = thread->sigtrap.mask;
    if (agree_but_for_sigtrap(mask, known))
        return blocks(known);
    return (mask & unnamed) == unnamed ||
           (blocks(known) && agree_but_for_sigtrap(mask & known, known));
}

/* A thread in its own handler blocks it too. */
bool sigtrap_was_blocked(const struct thread *thread)
{
    const struct process_sigtrap *state = &thread->process->sigtrap;
    bool seems_so = seems_blocked(thread, stop_signal_mask(thread->tid));
    if (state->action != TRAP_HANDLED || state->is_reset)
        return seems_so;
    bool is_reset = !process_has_signal(thread->tid, "SigCgt", SIGTRAP);
    /* Among threads, another's trap may have reset it, or our answer to that have put it back. */
    return thread->process->thread_count == 1 ? is_reset
                                              : seems_so || (is_reset && state->was_delivered);
}

/* Reads the action into the thread's scratch memory, or sets it from there. */
static bool call_sigaction(struct thread *thread, uint64_t new, uint64_t old)
{
    struct injection call = {"rt_sigaction", {SIGTRAP, new, old, sizeof(uint64_t)}};
    return inject_syscall(thread->tid, &thread->context, thread->process->sites, &call) &&
           call.result == 0;
}

static bool read_action(struct thread *thread, uint64_t *scratch, uint64_t action[2])
{
    const struct context *context = &thread->context;
    *scratch = arch_scratch(context->arch, &context->registers);
    return call_sigaction(thread, 0, *scratch) &&
           proc_read_words(thread->tid, *scratch, context->arch->word_size, action, 2);
}

/* The reset has left the flags and the handler's mask as they were. */
static void put_back(struct thread *thread)
{
    struct process_sigtrap *state = &thread->process->sigtrap;
    uint64_t scratch, action[2];
    if (thread_has_own_filter(thread->tid)) {
        state->is_reset = state->action == TRAP_IGNORED && !thread->process->is_leaving;
        return;
    }
    if (!read_action(thread, &scratch, action))
        return;
    if (action[HANDLER] || (state->was_delivered && (action[FLAGS] & SA_RESETHAND)))
        set_handler(state, action[HANDLER]);
    else if (!proc_write_words(thread->tid, scratch, thread->context.arch->word_size,
                               &state->handler, 1) ||
             !call_sigaction(thread, scratch, 0))
        return;
    state->is_reset = false;
}

static bool another_has_trap_queued(const struct tracees *tracees, const struct thread *own)
{
    REGISTRY_EACH (const struct thread, thread, &tracees->threads)
        if (thread->process == own->process && thread != own &&
            process_has_signal(thread->tid, "SigPnd", SIGTRAP) &&
            !process_has_signal(thread->tid, "SigBlk", SIGTRAP))
            return true;
    return false;
}

/* To ignore a signal is to discard it in every thread, and one that lost our trap would go on from
 * within an instruction. So among threads we do the ignoring ourselves, until it would show. */
static void put_back_if_safe(struct tracees *tracees, struct thread *thread, bool would_show)
{
    const struct process *process = thread->process;
    if (process->sigtrap.is_reset &&
        (process->sigtrap.action != TRAP_IGNORED || process->thread_count == 1 ||
         (would_show && !another_has_trap_queued(tracees, thread))))
        put_back(thread);
}

void sigtrap_on_passage(struct tracees *tracees, struct thread *thread)
{
    struct process_sigtrap *state = &thread->process->sigtrap;
    if (thread->sigtrap.was_blocked)
        stop_set_signal_mask(thread->tid, stop_signal_mask(thread->tid) | signal_bit(SIGTRAP));
    state->is_reset |= state->action == TRAP_IGNORED ||
                       (state->action == TRAP_HANDLED && thread->sigtrap.was_blocked);
    put_back_if_safe(tracees, thread,
                     thread->process->is_leaving || thread->sigtrap.asks_for_action);
}

/* The thread stands at a function's first instruction. */
static uint64_t argument(const struct thread *thread, size_t index)
{
    const struct architecture *arch = thread->context.arch;
    const uint64_t *general = thread->context.registers.general;
    uint64_t value = general[arch->call_arguments[index]];
    if (arch->arguments_are_on_stack)
        proc_read_words(thread->tid, general[arch->sp] + (index + 1) * arch->word_size,
                        arch->word_size, &value, 1);
    return value;
}

static void on_sigaction(struct tracees *tracees, struct thread *thread)
{
    if ((int)argument(thread, 0) != SIGTRAP)
        return;
    thread->sigtrap.asks_for_action = true;
    put_back_if_safe(tracees, thread, true);
    if (proc_read_words(thread->tid, argument(thread, 1), thread->context.arch->word_size,
                        &thread->sigtrap.new_handler, 1))
        thread->sigtrap.change = CHANGE_TOLD;
}

static void on_sigmask(struct thread *thread)
{
    uint64_t set, *mask = &thread->sigtrap.mask;
    int how = (int)argument(thread, 0);
    if (proc_read_words(thread->tid, argument(thread, 1), sizeof set, &set, 1))
        *mask = how == SIG_BLOCK ? *mask | set : how == SIG_UNBLOCK ? *mask & ~set : set;
}

void sigtrap_on_hit(struct tracees *tracees, struct thread *thread, const struct site *site)
{
    struct process *process = thread->process;
    thread->sigtrap.was_blocked = sigtrap_was_blocked(thread);
    thread->sigtrap.asks_for_action = false;
    sigtrap_on_passage(tracees, thread);
    thread->sigtrap.mask_before = thread->sigtrap.mask = stop_signal_mask(thread->tid);
    thread->sigtrap.change = NO_CHANGE;
    enum site_role role = site && site->is_shared ? site->role : SITE_PLAIN;
    if (role == SITE_SIGNAL_ACTION)
        on_sigaction(tracees, thread);
    else if (role == SITE_SIGNAL_MASK)
        on_sigmask(thread);
    else
        return;
    if (!allowance_spend(role == SITE_SIGNAL_ACTION ? &process->sigtrap.action_changes
                                                    : &process->sigtrap.mask_changes,
                         changes_per_second, monotonic_now()))
        sites_remove_shared(process->sites, site->patch.address);
}

/* At its next hit, a handler that is missing would otherwise pass for one that the hit has reset.
 */
void sigtrap_on_move_back(struct thread *thread)
{
    thread->sigtrap.mask = thread->sigtrap.mask_before;
    if (thread->sigtrap.change == CHANGE_RECORDED)
        thread->process->sigtrap = thread->sigtrap.action_before;
    thread->sigtrap.change = NO_CHANGE;
}

/* The kernel does not let a program ignore a trap of its own making. */
bool sigtrap_on_signal(struct thread *thread, int code)
{
    struct process_sigtrap *state = &thread->process->sigtrap;
    state->was_delivered = true;
    return code > 0 || !(state->action == TRAP_IGNORED && state->is_reset);
}

void sigtrap_on_syscall_exit(struct thread *thread)
{
    const struct context *context = &thread->context;
    struct process_sigtrap *state = &thread->process->sigtrap;
    uint64_t handler;
    if (state->action == TRAP_UNREAD)
        return;
    thread->wants_stop |= thread->sigtrap.awaits_end_of_call;
    thread->sigtrap.mask = stop_signal_mask(thread->tid);
    struct syscall_state call = syscall_state_of(thread->tid, context->arch, &context->registers);
    if (same_string(call.name, "rt_sigaction") && (int)call.arguments[0] == SIGTRAP &&
        !call.result && call.arguments[1] != call.arguments[2] &&
        proc_read_words(thread->tid, call.arguments[1], context->arch->word_size, &handler, 1))
        set_handler(state, handler);
}

/* Until now, the trap at the end of a slot could still have reset the old action. */
void sigtrap_before_resume(struct thread *thread)
{
    if (thread->sigtrap.change == CHANGE_TOLD) {
        thread->sigtrap.change = CHANGE_RECORDED;
        thread->sigtrap.action_before = thread->process->sigtrap;
        set_handler(&thread->process->sigtrap, thread->sigtrap.new_handler);
    }
    if (thread->sigtrap.is_pending)
        tgkill(thread->process->pid, thread->tid, SIGTRAP);
    thread->sigtrap.is_pending = false;
}

void sigtrap_settle(struct tracees *tracees, struct thread *thread)
{
    struct process *process = thread->process;
    uint64_t scratch, action[2];
    bool must_wait = context_minds_injection(&thread->context) && !process->is_leaving;
    thread->sigtrap.awaits_end_of_call = must_wait && sigtrap_needs_stop(process);
    if (must_wait)
        return;
    if (process->sigtrap.next_try && process->sigtrap.action == TRAP_HANDLER_UNKNOWN &&
        !thread_has_own_filter(thread->tid) && read_action(thread, &scratch, action))
        set_handler(&process->sigtrap, action[HANDLER]);
    if (process->sigtrap.action != TRAP_HANDLER_UNKNOWN)
        sites_withdraw(process->sites, WITHDRAWN_FOR_SIGTRAP, false);
    put_back_if_safe(tracees, thread, process->is_leaving);
}

bool sigtrap_needs_stop(const struct process *process)
{
    const struct process_sigtrap *state = &process->sigtrap;
    return process->is_leaving ? state->is_reset
                               : state->action == TRAP_HANDLER_UNKNOWN && state->next_try;
}

static bool interrupt_one(struct tracees *tracees, const struct process *process,
                          enum stop_effect tolerable)
{
    REGISTRY_EACH (struct thread, thread, &tracees->threads)
        if (thread->process == process && thread->state == THREAD_RUNNING &&
            (!thread->sigtrap.awaits_end_of_call || process->is_leaving) &&
            thread_try_interrupt(thread, tolerable))
            return true;
    return false;
}

double sigtrap_keep_time(struct tracees *tracees, struct process *process, double now)
{
    if (!sigtrap_needs_stop(process))
        return INFINITY;
    if (now >= process->sigtrap.next_try) {
        if (!interrupt_one(tracees, process, EFFECT_NONE))
            interrupt_one(tracees, process, EFFECT_LATE_TIMEOUT);
        process->sigtrap.next_try = now + retry_interval;
    }
    return process->sigtrap.next_try;
}
