#include "linux/handover.h"

#include <elf.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/alloc.h"
#include "linux/elf_file.h"
#include "linux/proc.h"
#include "linux/process.h"

enum { POLL_US = 200, MOST_SIGNALS_ON_THE_WAY = 100 };

/* As a whole word: the kernel may copy two bytes one by one, and a thread that we cannot stop would
 * run what is half written. */
static bool write_code(pid_t pid, uint64_t address, const unsigned char code[2])
{
    unsigned char word[sizeof(uint64_t)];
    size_t size = proc_read_memory(pid, address, word, sizeof word);
    memcpy(word, code, 2);
    AUTO_FREE char *path = xasprintf("/proc/%d/mem", pid);
    int memory = open(path, O_WRONLY | O_CLOEXEC);
    bool written = pwrite(memory, word, size, (off_t)address) >= 2;
    close(memory);
    return written;
}

bool handover_hold(struct held_process *held, pid_t pid, const struct architecture *arch)
{
    if (!arch || !proc_thread_position(pid, &(uint64_t){0}, &held->address) ||
        proc_read_memory(pid, held->address, held->code, 2) != 2)
        return false;
    held->arch = arch;
    held->pid = pid;
    if (!write_code(pid, held->address, arch->spin))
        held->pid = 0;
    return held->pid;
}

/* The stop's status; or 0 if the process has ended. An interrupt is asked for once it is due. */
static int await_stop(pid_t pid, const atomic_bool *called_off)
{
    int status = 0;
    for (pid_t waited; (waited = waitpid(pid, &status, __WALL | WNOHANG)) != pid; usleep(POLL_US)) {
        if (waited < 0)
            return 0;
        if (called_off && *called_off)
            ptrace(PTRACE_INTERRUPT, pid, NULL, NULL);
    }
    return WIFSTOPPED(status) ? status : 0;
}

static int event_of(int status)
{
    return status >> 16;
}

static void *signal_to_pass(int status)
{
    return (void *)(intptr_t)(event_of(status) ? 0 : WSTOPSIG(status));
}

/* The stop's status; or 0 if it has ended, or has a tracer. */
static int seize_and_stop(pid_t pid)
{
    if (ptrace(PTRACE_SEIZE, pid, NULL, (void *)PTRACE_O_TRACEEXEC) != 0)
        return 0;
    ptrace(PTRACE_INTERRUPT, pid, NULL, NULL);
    return await_stop(pid, NULL);
}

static bool is_patched(const struct held_process *held, pid_t owner)
{
    unsigned char code[2];
    return proc_read_memory(owner, held->address, code, 2) == 2 &&
           memcmp(code, held->arch->spin, 2) == 0;
}

static void put_code_back(const struct held_process *held)
{
    pid_t owners[] = {held->pid, held->sharer}; /* either may have been killed */
    for (size_t i = 0; *owners && i < COUNT_OF(owners); i++)
        if (is_patched(held, owners[i]))
            write_code(owners[i], held->address, held->code);
}

void handover_release(struct held_process *held)
{
    int status = held->pid && is_patched(held, held->pid) ? seize_and_stop(held->pid) : 0;
    put_code_back(held);
    if (status)
        ptrace(PTRACE_DETACH, held->pid, NULL, signal_to_pass(status));
    held->pid = 0;
}

static bool is_our_interrupt(int status)
{
    return event_of(status) == PTRACE_EVENT_STOP && WSTOPSIG(status) == SIGTRAP;
}

static const struct architecture *architecture_of(pid_t pid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", pid);
    int file = open(link, O_RDONLY | O_CLOEXEC);
    struct elf_file elf;
    const struct architecture *arch =
        elf_file_init(&elf, file) ? architecture_for(elf.machine, elf.word_size) : NULL;
    elf_file_deinit(&elf);
    close(file);
    return arch;
}

bool handover_await_exec(struct held_process *held, const atomic_bool *called_off)
{
    pid_t pid = held->pid;
    int status = seize_and_stop(pid);
    put_code_back(held);
    held->sharer = 0;
    while (status && (!event_of(status) || (is_our_interrupt(status) && !*called_off))) {
        ptrace(PTRACE_CONT, pid, NULL, signal_to_pass(status));
        status = await_stop(pid, called_off);
    }
    held->is_at_exec =
        event_of(status) == PTRACE_EVENT_EXEC && handover_hold(held, pid, architecture_of(pid));
    bool is_held = held->is_at_exec;
    if (status)
        ptrace(PTRACE_DETACH, pid, NULL, NULL);
    if (!is_held)
        held->pid = 0;
    return is_held;
}

bool handover_needs_invitation(void)
{
    return process_yama_scope() == 1 && !process_may_trace_all();
}

struct kernel_registers {
    unsigned char bytes[64 * sizeof(uint64_t)];
    size_t size;
};

static bool move_registers(pid_t pid, bool to_process, struct kernel_registers *registers)
{
    struct iovec part = {registers->bytes, to_process ? registers->size : sizeof registers->bytes};
    bool moved = ptrace(to_process ? PTRACE_SETREGSET : PTRACE_GETREGSET, pid, (void *)NT_PRSTATUS,
                        &part) == 0;
    registers->size = part.iov_len;
    return moved;
}

static void set_register(struct kernel_registers *registers, const struct architecture *arch,
                         size_t index, uint64_t value)
{
    memcpy(registers->bytes + index * arch->word_size, &value, arch->word_size);
}

/* Stops it where it spins, and not in a signal handler or still within its last system call. */
static bool stop_on_the_spot(const struct held_process *held)
{
    for (int tries = 0; tries < MOST_SIGNALS_ON_THE_WAY; tries++) {
        ptrace(PTRACE_INTERRUPT, held->pid, NULL, NULL);
        int status = await_stop(held->pid, NULL);
        uint64_t pc = 0;
        if (!status)
            return false;
        if (event_of(status) && proc_thread_position(held->pid, &(uint64_t){0}, &pc) &&
            pc == held->address)
            return true;
        ptrace(PTRACE_CONT, held->pid, NULL, signal_to_pass(status));
        usleep(POLL_US);
    }
    ptrace(PTRACE_INTERRUPT, held->pid, NULL, NULL);
    await_stop(held->pid, NULL);
    return false;
}

bool handover_invite(const struct held_process *held)
{
    const struct architecture *arch = held->arch;
    pid_t pid = held->pid;
    struct kernel_registers saved, call;
    if (ptrace(PTRACE_SEIZE, pid, NULL, NULL) != 0)
        return false;
    int status = 0;
    bool is_ready = stop_on_the_spot(held) && move_registers(pid, false, &saved);
    if (is_ready) {
        call = saved;
        set_register(&call, arch, arch->ptrace_order.result, arch->prctl);
        set_register(&call, arch, arch->ptrace_order.number, UINT64_MAX);
        set_register(&call, arch, arch->ptrace_order.first, PR_SET_PTRACER);
        set_register(&call, arch, arch->ptrace_order.second, getpid());
        write_code(pid, held->address, arch->syscall_site);
        move_registers(pid, true, &call);
        ptrace(PTRACE_SINGLESTEP, pid, NULL, NULL);
        status = await_stop(pid, NULL);
        write_code(pid, held->address, arch->spin);
        move_registers(pid, true, &saved);
    }
    bool was_made = status && WSTOPSIG(status) == SIGTRAP;
    ptrace(PTRACE_DETACH, pid, NULL, status && !was_made ? signal_to_pass(status) : NULL);
    return was_made;
}
