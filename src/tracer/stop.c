#include "tracer/stop.h"

#include <elf.h>
#include <signal.h>
#include <string.h>
#include <sys/ptrace.h>
#include <sys/uio.h>
#include <sys/wait.h>

#include "base/alloc.h"

struct stop stop_decode(int wait_status)
{
    if (!WIFSTOPPED(wait_status))
        return (struct stop){STOP_ENDED, WIFSIGNALED(wait_status) ? WTERMSIG(wait_status) : 0};
    int signal = WSTOPSIG(wait_status), event = wait_status >> 16;
    switch (event) {
    case 0:
        return signal == (SIGTRAP | 0x80) ? (struct stop){STOP_SYSCALL}
                                          : (struct stop){STOP_SIGNAL, signal};
    case PTRACE_EVENT_STOP:
        return (struct stop){signal == SIGTRAP ? STOP_INTERRUPT : STOP_JOB};
    case PTRACE_EVENT_EXEC:
        return (struct stop){STOP_EXEC};
    case PTRACE_EVENT_VFORK_DONE:
        return (struct stop){STOP_VFORK_DONE};
    default:
        return (struct stop){STOP_CHILD, .is_vfork = event == PTRACE_EVENT_VFORK};
    }
}

pid_t stop_other_thread(pid_t tid)
{
    unsigned long other = 0;
    ptrace(PTRACE_GETEVENTMSG, tid, NULL, &other);
    return (pid_t)other;
}

bool stop_still_holds(pid_t tid)
{
    return ptrace(PTRACE_GETEVENTMSG, tid, NULL, &(unsigned long){0}) == 0;
}

uint64_t stop_signal_mask(pid_t tid)
{
    uint64_t mask = 0;
    ptrace(PTRACE_GETSIGMASK, tid, sizeof mask, &mask);
    return mask;
}

bool stop_set_signal_mask(pid_t tid, uint64_t mask)
{
    return ptrace(PTRACE_SETSIGMASK, tid, sizeof mask, &mask) == 0;
}

/* Ours may have merged with one that was pending, but has then unblocked that. */
bool stop_has_trap_behind_it(pid_t tid)
{
    siginfo_t queued[16];
    struct __ptrace_peeksiginfo_args range = {.nr = COUNT_OF(queued)};
    for (long count; (count = ptrace(PTRACE_PEEKSIGINFO, tid, &range, queued)) > 0;
         range.off += count)
        for (long i = 0; i < count; i++)
            if (queued[i].si_signo == SIGTRAP)
                return !(stop_signal_mask(tid) & signal_bit(SIGTRAP));
    return false;
}

bool context_load(struct context *context, pid_t tid)
{
    struct iovec block = {context->kernel, sizeof context->kernel};
    const struct architecture *arch = ptrace(PTRACE_GETREGSET, tid, (long)NT_PRSTATUS, &block) == 0
                                          ? architecture_by_kernel_size(block.iov_len)
                                          : NULL;
    if (!arch)
        return false;
    context->arch = arch;
    context->registers = (struct registers){0};
    for (size_t i = 0; i < arch->register_count; i++)
        memcpy(&context->registers.general[i],
               context->kernel + arch->kernel_order[i] * arch->word_size, arch->word_size);
    return true;
}

void context_complete(struct context *context, pid_t tid, bool wants_vectors)
{
    const struct architecture *arch = context->arch;
    struct registers *registers = &context->registers;
    uint64_t block[64];
    processor_read_thread_pointer(tid, arch, registers);
    registers->has_vectors = wants_vectors && ptrace(PTRACE_GETREGSET, tid, (long)arch->vector_note,
                                                     &(struct iovec){block, sizeof block}) == 0;
    if (!(registers->has_x87 = registers->has_vectors))
        return;
    memcpy(registers->vector, (char *)block + arch->kernel_vector_offset,
           arch->vector_count * sizeof *registers->vector);
    for (size_t i = 0; i < COUNT_OF(registers->x87); i++)
        memcpy(registers->x87[i],
               (char *)block + arch->kernel_x87_offset + i * sizeof *registers->vector,
               sizeof *registers->x87);
}

void context_store(struct context *context, pid_t tid)
{
    const struct architecture *arch = context->arch;
    bool has_changed = false;
    for (size_t i = 0; i < arch->register_count; i++) {
        unsigned char *word = context->kernel + arch->kernel_order[i] * arch->word_size;
        has_changed |= memcmp(word, &context->registers.general[i], arch->word_size) != 0;
        memcpy(word, &context->registers.general[i], arch->word_size);
    }
    if (has_changed)
        ptrace(PTRACE_SETREGSET, tid, (long)NT_PRSTATUS,
               &(struct iovec){context->kernel, arch->kernel_size});
}
