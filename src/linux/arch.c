#include "linux/arch.h"

#include <elf.h>
#include <errno.h>
#include <math.h>
#include <string.h>

#include "base/alloc.h"
#include "linux/proc.h"
#include "linux/syscall_names.h"

enum {
    FAILS = SYSCALL_FAILS_ON_STOP,
    TIMED = SYSCALL_HAS_TIMEOUT,
    SENDS = SYSCALL_SENDS,
    RECEIVES = SYSCALL_RECEIVES,
    SOCKET = SYSCALL_ON_SOCKET,
    GATHERS = SYSCALL_GATHERS,
    IN_MS = SYSCALL_TIMEOUT_IN_MS,
    TIME64 = SYSCALL_TIME64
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
    {232 /* epoll_wait */, FAILS | TIMED | IN_MS, 3, 0},
    {270 /* pselect6 */, TIMED},
    {271 /* ppoll */, TIMED},
    {275 /* splice */, FAILS},
    {281 /* epoll_pwait */, FAILS | TIMED | IN_MS, 3, 0},
    {288 /* accept4 */, FAILS},
    {299 /* recvmmsg */, FAILS},
    {307 /* sendmmsg */, FAILS},
    {426 /* io_uring_enter */, FAILS},
    {441 /* epoll_pwait2 */, FAILS | TIMED, 3, 0},
};

static const struct syscall_traits i386_syscalls[] = {
    {0 /* restart_syscall */, TIMED | SYSCALL_RESTARTS_ANOTHER},
    {3 /* read */, FAILS},
    {4 /* write */, FAILS | SENDS},
    {102 /* socketcall */, FAILS},
    {117 /* ipc */, FAILS},
    {142 /* _newselect */, TIMED},
    {145 /* readv */, FAILS},
    {146 /* writev */, FAILS | SENDS | GATHERS},
    {162 /* nanosleep */, TIMED},
    {168 /* poll */, TIMED},
    {177 /* rt_sigtimedwait */, FAILS | TIMED, 2, -EAGAIN},
    {187 /* sendfile */, FAILS},
    {239 /* sendfile64 */, FAILS},
    {247 /* io_getevents */, FAILS | TIMED, 4, 0},
    {256 /* epoll_wait */, FAILS | TIMED | IN_MS, 3, 0},
    {267 /* clock_nanosleep */, TIMED},
    {308 /* pselect6 */, TIMED},
    {309 /* ppoll */, TIMED},
    {313 /* splice */, FAILS},
    {319 /* epoll_pwait */, FAILS | TIMED | IN_MS, 3, 0},
    {337 /* recvmmsg */, FAILS},
    {345 /* sendmmsg */, FAILS},
    {362 /* connect */, FAILS},
    {364 /* accept4 */, FAILS},
    {369 /* sendto */, FAILS | SENDS | SOCKET},
    {370 /* sendmsg */, FAILS | SENDS | SOCKET | GATHERS},
    {371 /* recvfrom */, FAILS | RECEIVES | SOCKET},
    {372 /* recvmsg */, FAILS | RECEIVES | SOCKET | GATHERS},
    {407 /* clock_nanosleep_time64 */, TIMED},
    {413 /* pselect6_time64 */, TIMED},
    {414 /* ppoll_time64 */, TIMED},
    {417 /* recvmmsg_time64 */, FAILS},
    {420 /* semtimedop_time64 */, FAILS | TIMED | TIME64, 3, -EAGAIN},
    {421 /* rt_sigtimedwait_time64 */, FAILS | TIMED | TIME64, 2, -EAGAIN},
    {426 /* io_uring_enter */, FAILS},
    {441 /* epoll_pwait2 */, FAILS | TIMED | TIME64, 3, 0},
};

static const struct socket_call i386_socket_calls[] = {{0},
                                                       {"socket", 359, 3},
                                                       {"bind", 361, 3},
                                                       {"connect", 362, 3},
                                                       {"listen", 363, 2},
                                                       {"accept", 364, 3},
                                                       {"getsockname", 367, 3},
                                                       {"getpeername", 368, 3},
                                                       {"socketpair", 360, 4},
                                                       {"send", 369, 4},
                                                       {"recv", 371, 4},
                                                       {"sendto", 369, 6},
                                                       {"recvfrom", 371, 6},
                                                       {"shutdown", 373, 2},
                                                       {"setsockopt", 366, 5},
                                                       {"getsockopt", 365, 5},
                                                       {"sendmsg", 370, 3},
                                                       {"recvmsg", 372, 3},
                                                       {"accept4", 364, 4},
                                                       {"recvmmsg", 337, 5},
                                                       {"sendmmsg", 345, 4}};

/* glibc scrambles the saved stack pointer with a secret from the thread's control block. */
static uint64_t x86_64_longjmp_stack(pid_t tid, const struct architecture *arch,
                                     const struct registers *registers)
{
    uint64_t saved, secret;
    if (!proc_read_words(tid, registers->general[arch->call_arguments[0]] + 6 * 8, 8, &saved, 1) ||
        !proc_read_words(tid, registers->general[arch->thread_pointer] + 0x30, 8, &secret, 1))
        return 0;
    return (saved >> 17 | saved << 47) ^ secret;
}

/* GDB does not show that block here, but the secret comes from the kernel's random bytes. */
static uint64_t i386_longjmp_stack(pid_t tid, const struct architecture *arch,
                                   const struct registers *registers)
{
    uint64_t buffer, saved, secret;
    if (!proc_read_words(tid, registers->general[arch->sp] + 4, 4, &buffer, 1) ||
        !proc_read_words(tid, buffer + 4 * 4, 4, &saved, 1) ||
        !proc_read_words(tid, proc_auxiliary(tid, 4, AT_RANDOM) + 4, 4, &secret, 1))
        return 0;
    return (uint32_t)(saved >> 9 | saved << 23) ^ secret;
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
        .syscall_names = x86_64_syscall_names,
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
        .clone = 56,
        .prctl = 157,
        .spin = {0xeb, 0xfe},
        .syscall_site = {0x0f, 0x05, 0xc3},
        .ptrace_order = {10, 15, 14, 13, 16},
        .longjmp_stack = x86_64_longjmp_stack,
    },
    {
        .machine = EM_386,
        .word_size = 4,
        .register_names = {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "eip", "eflags",
                           "orig_eax"},
        .register_count = 11,
        .vector_prefix = "xmm",
        .vector_count = 8,
        .sp = 4,
        .pc = 8,
        .flags = 9,
        .thread_pointer = NO_REGISTER,
        .arguments_are_on_stack = true,
        .syscall_names = i386_syscall_names,
        .syscall_number = 10,
        .syscall_result = 0,
        .syscall_arguments = {3, 1, 2, 6, 7, 5},
        .longest_instruction = 15,
        .syscall_length = 2,
        .trace_size = 16 * 4 + 112 + 8 * 16 + 4,
        .trace_flags_offset = 9 * 4,
        .trace_vector_offset = 16 * 4 + 112,
        .syscalls = i386_syscalls,
        .syscall_count = COUNT_OF(i386_syscalls),
        .socketcall = 102,
        .socket_calls = i386_socket_calls,
        .socket_call_count = COUNT_OF(i386_socket_calls),
        .clone = 120,
        .prctl = 172,
        .spin = {0xeb, 0xfe},
        .syscall_site = {0xcd, 0x80, 0x5d},
        .ptrace_order = {6, 11, 0, 1, 12},
        .longjmp_stack = i386_longjmp_stack,
    },
};

const struct architecture *architecture_for(unsigned machine, unsigned word_size)
{
    for (size_t i = 0; i < COUNT_OF(architectures); i++)
        if (architectures[i].machine == machine && architectures[i].word_size == word_size)
            return &architectures[i];
    return NULL;
}

int64_t arch_signed(const struct architecture *arch, uint64_t word)
{
    return arch->word_size == sizeof(int32_t) ? (int32_t)word : (int64_t)word;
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
    uint64_t time[2];
    *result = entry.timeout_result;
    if (entry.traits & SYSCALL_TIMEOUT_IN_MS)
        return (int)argument < 0 ? INFINITY : (int)argument / 1e3;
    unsigned width = entry.traits & SYSCALL_TIME64 ? sizeof *time : arch->word_size;
    if (!entry.timeout_argument || !argument)
        return INFINITY;
    return proc_read_words(tid, argument, width, time, 2) ? time[0] + (uint32_t)time[1] / 1e9 : NAN;
}

static void look_into_socketcall(pid_t tid, const struct architecture *arch,
                                 struct syscall_state *state)
{
    uint64_t which = state->arguments[0], arguments[SYSCALL_ARGUMENTS] = {0};
    if (!which || which >= arch->socket_call_count)
        return;
    const struct socket_call *call = &arch->socket_calls[which];
    state->name = call->name;
    if (proc_read_words(tid, state->arguments[1], arch->word_size, arguments,
                        call->argument_count)) {
        state->number = call->like;
        memcpy(state->arguments, arguments, sizeof arguments);
    }
}

struct syscall_state syscall_state_of(pid_t tid, const struct architecture *arch,
                                      const struct registers *registers)
{
    struct syscall_state state = {.number = -1};
    if (!arch || (int)registers->general[arch->syscall_number] < 0)
        return state;
    state.number = (int)registers->general[arch->syscall_number];
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        state.arguments[i] = registers->general[arch->syscall_arguments[i]];
    if (arch->socketcall && state.number == arch->socketcall)
        look_into_socketcall(tid, arch, &state);
    state.traits = syscall_traits(arch, state.number);
    int64_t result = state.result = arch_signed(arch, registers->general[arch->syscall_result]);
    state.needs_repair = result == -EINTR && (state.traits & SYSCALL_FAILS_ON_STOP);
    state.will_wait_on =
        state.needs_repair || (result >= FIRST_RESTART_CODE && result <= LAST_RESTART_CODE);
    if (result == FIRST_RESTART_CODE) /* the kernel keeps a deadline for it, as for a timed futex */
        state.traits |= SYSCALL_HAS_TIMEOUT;
    return state;
}
