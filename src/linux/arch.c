#include "linux/arch.h"

#include <elf.h>
#include <errno.h>

#include "base/alloc.h"
#include "linux/proc.h"

enum { FAILS = SYSCALL_FAILS_ON_STOP, TIMED = SYSCALL_HAS_TIMEOUT };
enum { FIRST_RESTART_CODE = -516, LAST_RESTART_CODE = -512 };

/* Calls on a socket fail only if it has a timeout. Restarting them is right in any case. */
static const struct syscall_traits x86_64_syscalls[] = {
    {0 /* read */, FAILS},
    {1 /* write */, FAILS},
    {7 /* poll */, TIMED},
    {19 /* readv */, FAILS},
    {20 /* writev */, FAILS},
    {23 /* select */, TIMED},
    {35 /* nanosleep */, TIMED},
    {40 /* sendfile */, FAILS},
    {42 /* connect */, FAILS},
    {43 /* accept */, FAILS},
    {44 /* sendto */, FAILS},
    {45 /* recvfrom */, FAILS},
    {46 /* sendmsg */, FAILS},
    {47 /* recvmsg */, FAILS},
    {65 /* semop */, FAILS},
    {128 /* rt_sigtimedwait */, FAILS | TIMED},
    {208 /* io_getevents */, FAILS | TIMED},
    {219 /* restart_syscall */, TIMED | SYSCALL_RESTARTS_ANOTHER},
    {220 /* semtimedop */, FAILS | TIMED},
    {230 /* clock_nanosleep */, TIMED},
    {232 /* epoll_wait */, FAILS | TIMED},
    {270 /* pselect6 */, TIMED},
    {271 /* ppoll */, TIMED},
    {275 /* splice */, FAILS},
    {281 /* epoll_pwait */, FAILS | TIMED},
    {288 /* accept4 */, FAILS},
    {299 /* recvmmsg */, FAILS},
    {307 /* sendmmsg */, FAILS},
    {426 /* io_uring_enter */, FAILS},
    {441 /* epoll_pwait2 */, FAILS | TIMED},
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

struct syscall_state syscall_state_of(const struct architecture *arch,
                                      const struct registers *registers)
{
    struct syscall_state state = {.number = -1};
    if (!arch || (int)registers->general[arch->syscall_number] < 0)
        return state;
    state.number = (int)registers->general[arch->syscall_number];
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        state.arguments[i] = registers->general[arch->syscall_arguments[i]];
    for (size_t i = 0; i < arch->syscall_count; i++)
        if (arch->syscalls[i].number == state.number)
            state.traits = arch->syscalls[i].traits;
    int64_t result = (int64_t)registers->general[arch->syscall_result];
    state.needs_repair = result == -EINTR && (state.traits & SYSCALL_FAILS_ON_STOP);
    state.will_wait_on =
        state.needs_repair || (result >= FIRST_RESTART_CODE && result <= LAST_RESTART_CODE);
    if (result == FIRST_RESTART_CODE) /* the kernel keeps a deadline for it, as for a timed futex */
        state.traits |= SYSCALL_HAS_TIMEOUT;
    return state;
}
