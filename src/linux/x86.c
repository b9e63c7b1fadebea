/* The x86-64 and i386 processors: their registers, and glibc's conventions on them. */
#include "linux/x86.h"

#include <elf.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>

#include "base/alloc.h"
#include "linux/context.h"

#if defined(__x86_64__) || defined(__i386__)
#include <asm/ldt.h>
#include <sys/reg.h>
#include <sys/user.h>
#endif

enum { IN_RDI = 5, IN_FS_BASE = 19, IN_ESP = 4, IN_GS_BASE = 11 };
enum { FXSAVE_X87_OFFSET = 32, FXSAVE_VECTOR_OFFSET = 160 };

static const struct socket_call i386_socket_calls[] = {
    {0},
    {"socket", NULL, 3},
    {"bind", NULL, 3},
    {"connect", NULL, 3},
    {"listen", NULL, 2},
    {"accept", "accept4", 3},
    {"getsockname", NULL, 3},
    {"getpeername", NULL, 3},
    {"socketpair", NULL, 4},
    {"send", "sendto", 4},
    {"recv", "recvfrom", 4},
    {"sendto", NULL, 6},
    {"recvfrom", NULL, 6},
    {"shutdown", NULL, 2},
    {"setsockopt", NULL, 5},
    {"getsockopt", NULL, 5},
    {"sendmsg", NULL, 3},
    {"recvmsg", NULL, 3},
    {"accept4", NULL, 4},
    {"recvmmsg", NULL, 5},
    {"sendmmsg", NULL, 4},
};

/* glibc scrambles the saved stack pointer with a secret from the thread's control block. */
static uint64_t x86_64_longjmp_stack(const struct registers *registers, struct word_reader memory,
                                     uint64_t guard)
{
    (void)guard;
    uint64_t saved, secret;
    if (!memory.read(memory.context, registers->general[IN_RDI] + 6 * 8, &saved) ||
        !memory.read(memory.context, registers->general[IN_FS_BASE] + 0x30, &secret))
        return 0;
    return (saved >> 17 | saved << 47) ^ secret;
}

static uint64_t i386_longjmp_stack(const struct registers *registers, struct word_reader memory,
                                   uint64_t guard)
{
    (void)guard;
    uint64_t buffer, saved, secret;
    if (!memory.read(memory.context, registers->general[IN_ESP] + 4, &buffer) ||
        !memory.read(memory.context, buffer + 4 * 4, &saved) ||
        !memory.read(memory.context, registers->general[IN_GS_BASE] + 0x18, &secret))
        return 0;
    return (uint32_t)(saved >> 9 | saved << 23) ^ secret;
}

static uint64_t direct_call_target(const unsigned char before[LONGEST_DIRECT_CALL],
                                   uint64_t return_address)
{
    int32_t distance;
    memcpy(&distance, before + 1, sizeof distance);
    return before[0] == 0xe8 ? return_address + distance : 0;
}

/* The block ends where the thread's control block begins. */
static uint64_t executable_block(uint64_t thread_pointer, struct block_shape shape)
{
    return thread_pointer - shape.size -
           (shape.alignment ? -(shape.address + shape.size) & (shape.alignment - 1) : 0);
}

#if defined(__x86_64__) || defined(__i386__)

static uint64_t read_gs_base(pid_t tid)
{
    struct user_desc segment = {0};
    long selector = ptrace(PTRACE_PEEKUSER, tid, GS * sizeof(long), NULL);
    ptrace(PTRACE_GET_THREAD_AREA, tid, selector >> 3, &segment);
    return segment.base_addr;
}

static bool set_hardware_breakpoints(pid_t tid, const uint64_t addresses[HARDWARE_BREAKPOINTS])
{
    long on_execution = 0;
    for (size_t i = 0; i < HARDWARE_BREAKPOINTS; i++) {
        size_t offset = offsetof(struct user, u_debugreg) + i * sizeof(long);
        if (addresses[i] && ptrace(PTRACE_POKEUSER, tid, offset, (uintptr_t)addresses[i]) != 0)
            return false;
        on_execution |= (long)(addresses[i] != 0) << 2 * i;
    }
    return ptrace(PTRACE_POKEUSER, tid, offsetof(struct user, u_debugreg[7]), on_execution) == 0;
}

static void correct_shadow_stack(pid_t tid, uint64_t return_address)
{
    const long shadow_stack_note = 0x204; /* NT_X86_SHSTK, which older headers lack */
    uint64_t top;
    if (ptrace(PTRACE_GETREGSET, tid, shadow_stack_note, &(struct iovec){&top, sizeof top}) == 0)
        ptrace(PTRACE_POKEDATA, tid, (uintptr_t)top, (uintptr_t)return_address);
}

static const struct thread_control x86_64_control = {set_hardware_breakpoints, true,
                                                     correct_shadow_stack};
static const struct thread_control i386_control = {set_hardware_breakpoints, true,
                                                   correct_shadow_stack, read_gs_base};
#define ON_THIS_HOST(control) (&(control))

#else
#define ON_THIS_HOST(control) NULL
#endif

const struct architecture x86_64_architecture = {
    .machine = EM_X86_64,
    .word_size = 8,
    .address_bits = 47,
    .gdb_name = "i386:x86-64",
    .register_names = {"rax", "rbx", "rcx", "rdx",    "rsi",      "rdi",    "rbp",
                       "rsp", "r8",  "r9",  "r10",    "r11",      "r12",    "r13",
                       "r14", "r15", "rip", "eflags", "orig_rax", "fs_base"},
    .register_count = 20,
    .vector_prefix = "xmm",
    .vector_suffix = ".uint128",
    .vector_count = 16,
    .sp = 7,
    .frame_pointer = 6,
    .preserved = 1 << 1 | 1 << 6 | 1 << 7 | 0xf << 12,
    .pc = 16,
    .flags = 17,
    .thread_pointer = IN_FS_BASE,
    .call_arguments = {5, 4, 3, 2, 8, 9},
    .syscall_number = 18,
    .syscall_result = 0,
    .syscall_arguments = {5, 4, 3, 10, 8, 9},
    .asked_number = 0,
    .asked_first_argument = 5,
    .dwarf_registers = {0, 3, 2, 1, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16},
    .dwarf_register_count = 17,
    .red_zone = 128,
    .numbering = NUMBERING_X86_64,
    .syscall_instruction = {{0x0f, 0x05}, 2},
    .kernel_size = 27 * 8,
    .kernel_order = {10, 5, 11, 12, 13, 14, 4, 19, 9, 8, 7, 6, 3, 2, 1, 0, 16, 18, 15, 21},
    .vector_note = NT_PRFPREG,
    .kernel_floats_offset = FXSAVE_X87_OFFSET,
    .kernel_vector_offset = FXSAVE_VECTOR_OFFSET,
    .gdb_block_size = 0x218,
    .gdb_flags_offset = 17 * 8,
    .gdb_floats_offset = 17 * 8 + 7 * 4,
    .gdb_vector_offset = 17 * 8 + 7 * 4 + 112,
    .longjmp_stack = x86_64_longjmp_stack,
    .direct_call_target = direct_call_target,
    .block_vector_word = 1,
    .executable_block = executable_block,
    .breakpoint = {{0xcc}, 1},
    .trap_code = SI_KERNEL,
    .trap_advance = 1,
    .instructions = &x86_instructions,
    .frames = &x86_64_frames,
    .control = ON_THIS_HOST(x86_64_control),
};

const struct architecture i386_architecture = {
    .machine = EM_386,
    .word_size = 4,
    .address_bits = 32,
    .gdb_name = "i386",
    .register_names = {"eax", "ecx", "edx", "ebx", "esp", "ebp", "esi", "edi", "eip", "eflags",
                       "orig_eax"},
    .register_count = 11,
    .vector_prefix = "xmm",
    .vector_suffix = ".uint128",
    .vector_count = 8,
    .sp = IN_ESP,
    .frame_pointer = 5,
    .preserved = 0x1f << 3,
    .pc = 8,
    .flags = 9,
    .thread_pointer = IN_GS_BASE,
    .syscall_number = 10,
    .syscall_result = 0,
    .syscall_arguments = {3, 1, 2, 6, 7, 5},
    .asked_number = 0,
    .asked_first_argument = 3,
    .dwarf_registers = {0, 1, 2, 3, 4, 5, 6, 7, 8},
    .dwarf_register_count = 9,
    .arguments_are_on_stack = true,
    .numbering = NUMBERING_I386,
    .syscall_instruction = {{0xcd, 0x80}, 2},
    .socket_calls = i386_socket_calls,
    .socket_call_count = COUNT_OF(i386_socket_calls),
    .kernel_size = 17 * 4,
    .kernel_order = {6, 1, 2, 0, 15, 5, 3, 4, 12, 14, 11},
    .vector_note = NT_PRXFPREG,
    .kernel_floats_offset = FXSAVE_X87_OFFSET,
    .kernel_vector_offset = FXSAVE_VECTOR_OFFSET,
    .gdb_block_size = 16 * 4 + 112 + 8 * 16 + 4,
    .gdb_flags_offset = 9 * 4,
    .gdb_floats_offset = 16 * 4,
    .gdb_vector_offset = 16 * 4 + 112,
    .longjmp_stack = i386_longjmp_stack,
    .direct_call_target = direct_call_target,
    .block_vector_word = 1,
    .executable_block = executable_block,
    .breakpoint = {{0xcc}, 1},
    .trap_code = SI_KERNEL,
    .trap_advance = 1,
    .instructions = &x86_instructions,
    .frames = &i386_frames,
    .control = ON_THIS_HOST(i386_control),
};
