#include "linux/arch.h"

#include <elf.h>
#include <errno.h>
#include <math.h>

#include "base/alloc.h"
#include "linux/proc.h"

enum {
    FAILS = SYSCALL_FAILS_ON_STOP,
    TIMED = SYSCALL_HAS_TIMEOUT,
    SENDS = SYSCALL_SENDS,
    RECEIVES = SYSCALL_RECEIVES,
    SOCKET = SYSCALL_ON_SOCKET,
    GATHERS = SYSCALL_GATHERS
};
enum { FIRST_RESTART_CODE = -516, LAST_RESTART_CODE = -512 };

/* Calls on a socket fail only if it has a timeout. Restarting them is right in any case. */
static const struct syscall_traits x86_64_syscalls[] = {
    {0 /* read */, FAILS},
    {1 /* write */, FAILS | SENDS},
    {7 /* poll */, TIMED},
    {19 /* readv */, FAILS},
    {20 /* writev */, FAILS | SENDS | GATHERS},
    {23 /* select */, TIMED},
    {35 /* nanosleep */, TIMED},
    {40 /* sendfile */, FAILS},
    {42 /* connect */, FAILS},
    {43 /* accept */, FAILS},
    {44 /* sendto */, FAILS | SENDS | SOCKET},
    {45 /* recvfrom */, FAILS | RECEIVES | SOCKET},
    {46 /* sendmsg */, FAILS | SENDS | SOCKET | GATHERS},
    {47 /* recvmsg */, FAILS | RECEIVES | SOCKET | GATHERS},
    {65 /* semop */, FAILS},
    {128 /* rt_sigtimedwait */, FAILS | TIMED, 2, -EAGAIN},
    {208 /* io_getevents */, FAILS | TIMED, 4, 0},
    {219 /* restart_syscall */, TIMED | SYSCALL_RESTARTS_ANOTHER},
    {220 /* semtimedop */, FAILS | TIMED, 3, -EAGAIN},
    {230 /* clock_nanosleep */, TIMED},
    {232 /* epoll_wait */, FAILS | TIMED | SYSCALL_TIMEOUT_IN_MS, 3, 0},
    {270 /* pselect6 */, TIMED},
    {271 /* ppoll */, TIMED},
    {275 /* splice */, FAILS},
    {281 /* epoll_pwait */, FAILS | TIMED | SYSCALL_TIMEOUT_IN_MS, 3, 0},
    {288 /* accept4 */, FAILS},
    {299 /* recvmmsg */, FAILS},
    {307 /* sendmmsg */, FAILS},
    {426 /* io_uring_enter */, FAILS},
    {441 /* epoll_pwait2 */, FAILS | TIMED, 3, 0},
};

/* glibc scrambles the saved stack pointer with a secret from the thread's control block. */
static uint64_t x86_64_longjmp_stack(pid_t tid, const struct architecture *arch,
                                     const struct registers *registers)
{
    uint64_t saved, secret;
    if (!proc_read_word(tid, registers->general[arch->call_arguments[0]] + 6 * sizeof saved,
                        &saved) ||
        !proc_read_word(tid, registers->general[arch->thread_pointer] + 0x30, &secret))
        return 0;
    return (saved >> 17 | saved << 47) ^ secret;
}

static const struct architecture architectures[] = {
    {
        .machine = EM_X86_64,
        .word_size = 8,
        .register_names = {"rax", "rbx", "rcx", "rdx",    "rsi",      "rdi",    "rbp",
                           "rsp", "r8",  "r9",  "r10",    "r11",      "r12",    "r13",
                           "r14", "r15", "rip", "eflags", "orig_rax", "fs_base"},
        .register_count = 20,
        .vector_prefix = "xmm",
        .vector_count = 16,
        .sp = 7,
        .pc = 16,
        .flags = 17,
        .thread_pointer = 19,
        .call_arguments = {5, 4, 3, 2, 8, 9},
        .syscall_table = "amd64-linux.xml",
        .syscall_number = 18,
        .syscall_result = 0,
        .syscall_arguments = {5, 4, 3, 10, 8, 9},
        .red_zone = 128,
        .longest_instruction = 15,
        .syscall_length = 2,
        .trace_size = 0x218,
        .trace_flags_offset = 17 * 8,
        .trace_vector_offset = 17 * 8 + 7 * 4 + 112,
        .syscalls = x86_64_syscalls,
        .syscall_count = COUNT_OF(x86_64_syscalls),
        .longjmp_stack = x86_64_longjmp_stack,
    },
};

const struct architecture *architecture_for(unsigned machine, unsigned word_size)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (architectures[i].machine == machine && architectures[i].word_size == word_size)
            return &architectures[i];
    return NULL;
}

static struct syscall_traits entry_for(const struct architecture *arch, int number)
{
    for (size_t i = 0; i < arch->syscall_count; i++)
        if (arch->syscalls[i].number == number)
            return arch->syscalls[i];
    return (struct syscall_traits){0};
}

unsigned syscall_traits(const struct architecture *arch, int number)
{
    return entry_for(arch, number).traits;
}

double syscall_timeout(pid_t tid, const struct architecture *arch, const struct syscall_state *call,
                       int64_t *result)
{
    struct syscall_traits entry = entry_for(arch, call->number);
    uint64_t argument = call->arguments[entry.timeout_argument];
    int64_t time[2];
    *result = entry.timeout_result;
    if (entry.traits & SYSCALL_TIMEOUT_IN_MS)
        return (int)argument < 0 ? INFINITY : (int)argument / 1e3;
    bool has_one =
        entry.timeout_argument && proc_read_memory(tid, argument, time, sizeof time) == sizeof time;
    return has_one ? time[0] + time[1] / 1e9 : INFINITY;
}

struct syscall_state syscall_state_of(const struct architecture *arch,
                                      const struct registers *registers)
{
    struct syscall_state state = {.number = -1};
    if (!arch || (int)registers->general[arch->syscall_number] < 0)
        return state;
    state.number = (int)registers->general[arch->syscall_number];
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        state.arguments[i] = registers->general[arch->syscall_arguments[i]];
    state.traits = syscall_traits(arch, state.number);
    int64_t result = (int64_t)registers->general[arch->syscall_result];
    state.needs_repair = result == -EINTR && (state.traits & SYSCALL_FAILS_ON_STOP);
    state.will_wait_on =
        state.needs_repair || (result >= FIRST_RESTART_CODE && result <= LAST_RESTART_CODE);
    if (result == FIRST_RESTART_CODE) /* the kernel keeps a deadline for it, as for a timed futex */
        state.traits |= SYSCALL_HAS_TIMEOUT;
    return state;
}
