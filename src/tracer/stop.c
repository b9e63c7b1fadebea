#include "tracer/stop.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

#include "base/alloc.h"
#include "linux/proc.h"
#include "tracer/sites.h"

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

struct code_source {
    pid_t tid;
    const struct sites *sites;
};

static size_t read_code(const void *source, uint64_t address, unsigned char *bytes, size_t size)
{
    const struct code_source *code = source;
    return code->sites ? sites_read_code(code->sites, address, bytes, size)
                       : proc_read_memory(code->tid, address, bytes, size);
}

static enum stop_setting setting_of(struct stop stop)
{
    if (stop.kind == STOP_INTERRUPT || stop.kind == STOP_JOB || stop.kind == STOP_SIGNAL)
        return ON_WAY_OUT;
    return stop.kind == STOP_SYSCALL ? AT_SYSCALL : WITHIN_SYSCALL;
}

bool stop_load(struct stop stop, pid_t tid, const struct sites *sites, struct context *context)
{
    return context_load_stop(context, tid,
                             &(struct stop_facts){setting_of(stop), stop.signal, read_code,
                                                  &(struct code_source){tid, sites}});
}
