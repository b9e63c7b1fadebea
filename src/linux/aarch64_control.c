/* context.h for aarch64, where x0 is both a system call's first argument and its result.
 *
 * On its way out, before it reports a stop, the kernel forgets the call's number. If the call is to
 * go on, it also puts back x0 and moves the pc to the instruction. So the call is found again from
 * the stops before, or else from the code at the pc, and we restart it in the kernel's way. */
#include <elf.h>
#include <errno.h>
#include <signal.h>
#include <sys/param.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "base/alloc.h"
#include "linux/aarch64.h"
#include "linux/context.h"
#include "linux/process.h"
#include "linux/syscall_state.h"

enum { RESTART_SYSCALL = 128, MOST_CALLS_OF_A_HANDLER = 200 };
enum { PAGE = 4096, CODE_REACH = 1024, NUMBER_REACH = 12 * INSTRUCTION_SIZE };

static bool read_set(pid_t tid, long note, void *bytes, size_t size)
{
    return ptrace(PTRACE_GETREGSET, tid, note, &(struct iovec){bytes, size}) == 0;
}

static bool write_set(pid_t tid, long note, void *bytes, size_t size)
{
    return ptrace(PTRACE_SETREGSET, tid, note, &(struct iovec){bytes, size}) == 0;
}

static bool set_hardware_breakpoints(pid_t tid, const uint64_t addresses[HARDWARE_BREAKPOINTS])
{
    const uint64_t on_execution = 0xf << 5 | 2 << 1 | 1; /* of all four bytes, in user code */
    uint64_t state[1 + 2 * HARDWARE_BREAKPOINTS] = {0};  /* a struct user_hwdebug_state */
    for (size_t i = 0; i < HARDWARE_BREAKPOINTS; i++) {
        state[1 + 2 * i] = addresses[i];
        state[2 + 2 * i] = addresses[i] ? on_execution : 0;
    }
    return write_set(tid, NT_ARM_HW_BREAK, state, sizeof state);
}

static void correct_shadow_stack(pid_t tid, uint64_t return_address)
{
    const long guarded_stack_note = 0x410; /* NT_ARM_GCS, which older headers lack */
    struct {
        uint64_t features, locked, top;
    } stack;
    if (read_set(tid, guarded_stack_note, &stack, sizeof stack) && (stack.features & 1))
        ptrace(PTRACE_POKEDATA, tid, (uintptr_t)stack.top, (uintptr_t)return_address);
}

static uint64_t read_thread_pointer(pid_t tid)
{
    uint64_t pointer = 0;
    read_set(tid, NT_ARM_TLS, &pointer, sizeof pointer);
    return pointer;
}

/* A system call discards the predicates and all but 128 bits of each scalable vector, and ends
 * streaming mode. Only a set that is in use has the lowest of its flags. */
static void save_volatile_state(pid_t tid, struct volatile_state *state)
{
    static const long notes[] = {NT_ARM_SVE, 0x40b /* NT_ARM_SSVE, which older headers lack */};
    for (size_t i = 0; i < COUNT_OF(notes) && !state->size; i++) {
        struct {
            uint32_t size, largest_size;
            uint16_t length, longest, flags, reserved;
        } header = {0};
        if (read_set(tid, notes[i], &header, sizeof header) && (header.flags & 1) &&
            header.size <= sizeof state->bytes &&
            read_set(tid, notes[i], state->bytes, header.size)) {
            state->note = notes[i];
            state->size = header.size;
        }
    }
}

/* The kernel keeps the first argument of the last call, but tells it only at a stop that its
 * siginfo shows to be for a call. Unlike /proc, this also works for a program that is not dumpable.
 */
static bool read_original_x0(pid_t tid, uint64_t *value)
{
    siginfo_t real;
    struct __ptrace_syscall_info call = {0};
    if (ptrace(PTRACE_GETSIGINFO, tid, NULL, &real) != 0)
        return false;
    ptrace(PTRACE_SETSIGINFO, tid, NULL,
           &(siginfo_t){.si_signo = SIGTRAP, .si_code = SIGTRAP | PTRACE_EVENT_SECCOMP << 8});
    ptrace(PTRACE_GET_SYSCALL_INFO, tid, sizeof call, &call);
    ptrace(PTRACE_SETSIGINFO, tid, NULL, &real);
    *value = call.seccomp.args[0];
    return call.op == PTRACE_SYSCALL_INFO_SECCOMP;
}

static bool has_call(const struct registers *registers)
{
    return (int)registers->general[CALL_NUMBER] >= 0;
}

static bool will_restart(const struct registers *registers)
{
    return has_call(registers) && syscall_result_is_restart((int64_t)registers->general[X0]);
}

static const struct syscall_row *row_of(uint64_t number)
{
    return syscall_numbered(NUMBERING_AARCH64, (int)number);
}

/* The kernel resumes a sleep by changing x8, which the program's code takes to be kept. */
static void on_entry(struct context *context)
{
    struct call_trail *trail = &context->trail;
    uint64_t *general = context->registers.general;
    if (trail->resumed_call && general[CALL_NUMBER] == RESTART_SYSCALL) {
        general[X8] = trail->resumed_call;
        if (trail->avoids_resumption)
            general[CALL_NUMBER] = trail->resumed_call;
    }
    trail->resumed_call = 0;
    trail->is_restarted_by_us = false;
    trail->entries_to_follow -= trail->entries_to_follow > 0;
}

/* At an entry or an exit, x7 only tells which of the two it is. */
static void find_call_within(struct context *context, pid_t tid, const struct registers *last)
{
    struct call_trail *trail = &context->trail;
    uint64_t *general = context->registers.general;
    int number = -1;
    read_set(tid, NT_ARM_SYSTEM_CALL, &number, sizeof number);
    general[CALL_NUMBER] = trail->number = (int64_t)number;
    general[ORIGINAL_X0] = general[X0];
    if (context->setting != AT_SYSCALL)
        return;
    context->registers.unknown |= register_bit(X7);
    if (general[X7] == 0) {
        on_entry(context);
        return;
    }
    general[ORIGINAL_X0] = last->general[ORIGINAL_X0];
    if (number < 0 && general[STACK_POINTER] == trail->interrupted_sp)
        trail->entries_to_follow = MIN(trail->entries_to_follow, 1);
}

static void show_restart(struct registers *registers, uint64_t number, int64_t code)
{
    uint64_t *general = registers->general;
    general[CALL_NUMBER] = number;
    general[ORIGINAL_X0] = general[X0];
    general[X0] = code;
    general[PROGRAM_COUNTER] += INSTRUCTION_SIZE;
}

/* The thread has begun no call since its last stop, so it is still at the end of that one's. */
static void carry_call_over(struct registers *registers, const struct registers *last)
{
    uint64_t *general = registers->general;
    const uint64_t *was = last->general;
    if (!has_call(last) || general[STACK_POINTER] != was[STACK_POINTER])
        return;
    if (will_restart(last) && general[PROGRAM_COUNTER] + INSTRUCTION_SIZE == was[PROGRAM_COUNTER]) {
        show_restart(registers,
                     was[CALL_NUMBER] == RESTART_SYSCALL ? general[X8] : was[CALL_NUMBER],
                     (int64_t)was[X0]);
    } else if (general[PROGRAM_COUNTER] == was[PROGRAM_COUNTER] && general[X0] == was[X0]) {
        general[CALL_NUMBER] = was[CALL_NUMBER];
        general[ORIGINAL_X0] = was[ORIGINAL_X0];
    }
}

struct code_around {
    uint64_t start, end;
    unsigned char bytes[2 * CODE_REACH];
};

static uint32_t word_at(const struct code_around *code, uint64_t address)
{
    return address >= code->start && address + INSTRUCTION_SIZE <= code->end
               ? instruction_in(code->bytes + (address - code->start))
               : 0;
}

/* Code can branch around a call, and x8 then holds just what an earlier one has left. */
static bool came_through_call(const struct code_around *code, uint64_t pc, uint64_t number)
{
    const uint32_t move_to_x8 = 0x52800000 | X8, any_width = 0x7fffffff;
    for (uint64_t at = pc - NUMBER_REACH; at < pc; at += INSTRUCTION_SIZE)
        if ((word_at(code, at) & any_width) == (move_to_x8 | number << 5))
            return true;
    for (uint64_t at = code->start; at < code->end; at += INSTRUCTION_SIZE)
        if (aarch64_flow_of(word_at(code, at), at).target == pc)
            return false;
    return true;
}

/* A thread that is only about to make its call can pass for one that will restart it, which does no
 * harm. The kernel's restart code is lost, and the table has the likely one. */
static void find_call_in_code(struct registers *registers, pid_t tid,
                              const struct stop_facts *facts)
{
    uint64_t *general = registers->general, pc = general[PROGRAM_COUNTER], original;
    uint64_t number = (uint32_t)general[X8], before = pc - INSTRUCTION_SIZE;
    struct code_around code = {MAX(pc - CODE_REACH, before / PAGE * PAGE)};
    code.end =
        code.start + facts->read_code(facts->source, code.start, code.bytes, sizeof code.bytes);
    if (word_at(&code, pc) == SYSTEM_CALL && read_original_x0(tid, &original) &&
        original == general[X0]) {
        show_restart(registers, number,
                     row_of(number)->traits & SYSCALL_KEEPS_DEADLINE ? RESTART_WITH_DEADLINE
                                                                     : RESTART_UNLESS_HANDLED);
    } else if (word_at(&code, before) == SYSTEM_CALL && came_through_call(&code, pc, number) &&
               read_original_x0(tid, &general[ORIGINAL_X0])) {
        general[CALL_NUMBER] = number;
    }
}

/* The return from a handler looks just like the end of the call that its signal has interrupted,
 * but the first argument is then another's. So the thread is followed until it is past that. */
static void prepare_for_handler(struct context *context)
{
    struct call_trail *trail = &context->trail;
    uint64_t *general = context->registers.general;
    const struct syscall_row *row = row_of(general[CALL_NUMBER]);
    if (trail->is_restarted_by_us && will_restart(&context->registers))
        general[X0] = -EINTR;
    trail->is_restarted_by_us = false;
    trail->resumed_call = 0;
    if (trail->entries_to_follow > 1 || !((row->traits & SYSCALL_FAILS_ON_STOP) || row->transfer))
        return;
    trail->entries_to_follow = MOST_CALLS_OF_A_HANDLER;
    trail->interrupted_sp = general[STACK_POINTER];
}

static bool is_at_trap(pid_t tid)
{
    siginfo_t trap;
    return ptrace(PTRACE_GETSIGINFO, tid, NULL, &trap) == 0 && trap.si_code > 0;
}

/* Unfollowed, the thread may have gone on to another, and one instruction can make them all. */
static bool is_same_call(const struct registers *a, const struct registers *b)
{
    static const size_t telling[] = {PROGRAM_COUNTER, STACK_POINTER, CALL_NUMBER, ORIGINAL_X0};
    for (size_t i = 0; i < COUNT_OF(telling); i++)
        if (a->general[telling[i]] != b->general[telling[i]])
            return false;
    return true;
}

static void find_call(struct context *context, pid_t tid, const struct stop_facts *facts,
                      const struct registers *last)
{
    struct call_trail *trail = &context->trail;
    struct registers *registers = &context->registers;
    trail->has_failed = false;
    if (facts->signal == SIGTRAP && is_at_trap(tid)) {
        context->setting = AT_TRAP;
        return;
    }
    if (facts->setting == AT_SYSCALL || facts->setting == WITHIN_SYSCALL)
        find_call_within(context, tid, last);
    if (facts->setting != ON_WAY_OUT)
        return;
    if (context->is_followed)
        carry_call_over(registers, last);
    else
        find_call_in_code(registers, tid, facts);
    trail->is_restarted_by_us &= will_restart(last) && is_same_call(registers, last);
    if (!has_call(registers))
        return;
    trail->has_failed = (int64_t)registers->general[X0] == -EINTR;
    if ((int64_t)registers->general[X0] == RESTART_WITH_DEADLINE &&
        registers->general[CALL_NUMBER] != RESTART_SYSCALL)
        trail->resumed_call = (int)registers->general[CALL_NUMBER];
    if (facts->signal && process_has_signal(tid, "SigCgt", facts->signal))
        prepare_for_handler(context);
}

static void hide_call(struct context *context, pid_t tid, struct registers *stored)
{
    struct call_trail *trail = &context->trail;
    uint64_t *general = stored->general;
    if (context->setting == AT_SYSCALL && general[CALL_NUMBER] != trail->number) {
        int number = (int)(trail->number = general[CALL_NUMBER]);
        write_set(tid, NT_ARM_SYSTEM_CALL, &number, sizeof number);
    }
    if (context->setting != ON_WAY_OUT || !has_call(stored))
        return;
    if (!will_restart(stored)) {
        trail->resumed_call = 0;
        return;
    }
    trail->is_restarted_by_us |= trail->has_failed;
    trail->avoids_resumption = (int64_t)general[X0] != RESTART_WITH_DEADLINE;
    general[X0] = general[ORIGINAL_X0];
    general[PROGRAM_COUNTER] -= INSTRUCTION_SIZE;
}

const struct thread_control aarch64_control = {
    set_hardware_breakpoints, false,     correct_shadow_stack,
    read_thread_pointer,      find_call, hide_call,
    save_volatile_state};
