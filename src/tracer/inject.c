#include "tracer/inject.h"

#include <signal.h>
#include <sys/ptrace.h>
#include <sys/wait.h>

/* An end is left to be reported in the usual way. */
static bool await_stop(pid_t tid, struct stop *stop)
{
    siginfo_t news = {0};
    int status;
    if (waitid(P_PID, tid, &news, WEXITED | WSTOPPED | WNOWAIT | __WALL) != 0 ||
        news.si_code != CLD_TRAPPED || waitpid(tid, &status, __WALL) != tid)
        return false;
    *stop = stop_decode(status);
    return stop->kind != STOP_ENDED;
}

static bool become(pid_t tid, const struct context *model, uint64_t mask, struct context *context)
{
    if (!context_load(context, tid))
        return false;
    context->registers = model->registers;
    context_store(context, tid);
    return ptrace(PTRACE_SETSIGMASK, tid, sizeof mask, &mask) == 0;
}

bool inject_syscall(pid_t tid, const struct context *context, struct injection *injection)
{
    const struct architecture *arch = context->arch;
    struct context call = *context, now;
    uint64_t *general = call.registers.general;
    general[arch->pc] = injection->instruction;
    general[arch->syscall_number] = UINT64_MAX;
    general[arch->syscall_result] = syscall_number_of(arch->numbering, injection->name);
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        general[arch->syscall_arguments[i]] = i < 2 ? injection->arguments[i] : 0;
    if (ptrace(PTRACE_GETSIGMASK, tid, sizeof injection->mask, &injection->mask) != 0 ||
        !become(tid, &call, UINT64_MAX, &now))
        return false;
    bool was_told_to_stop = false;
    for (int syscall_stops = 0; syscall_stops < 2;) {
        struct stop stop;
        if (ptrace(PTRACE_SYSCALL, tid, NULL, NULL) != 0 || !await_stop(tid, &stop))
            return false;
        syscall_stops += stop.kind == STOP_SYSCALL;
        was_told_to_stop |= stop.signal == SIGSTOP; /* which cannot be blocked */
        if (stop.kind == STOP_CHILD)
            injection->child = stop_other_thread(tid);
    }
    if (was_told_to_stop)
        kill(tid, SIGSTOP);
    if (context_load(&now, tid))
        injection->result = arch_signed(arch, now.registers.general[arch->syscall_result]);
    return become(tid, context, injection->mask, &now);
}

bool inject_finish_child(const struct injection *injection, const struct context *parent,
                         struct context *child)
{
    struct stop stop;
    return await_stop(injection->child, &stop) &&
           become(injection->child, parent, injection->mask, child);
}
