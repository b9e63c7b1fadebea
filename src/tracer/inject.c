#include "tracer/inject.h"

#include <signal.h>
#include <string.h>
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
    *context = (struct context){0};
    if (!context_load(context, tid))
        return false;
    context->registers = model->registers;
    context_store(context, tid);
    return stop_set_signal_mask(tid, mask);
}

/* Only from a STOP_INTERRUPT does the kernel go on to restart a call that a stop has broken off. */
static bool run_call(pid_t tid, const struct architecture *arch, struct injection *injection)
{
    bool was_told_to_stop = false, process_is_stopping = false;
    struct stop stop = {STOP_SYSCALL};
    for (int syscall_stops = 0;
         syscall_stops < 2 || (stop.kind != STOP_INTERRUPT && stop.kind != STOP_JOB);) {
        if (syscall_stops == 2)
            ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
        if (ptrace(PTRACE_SYSCALL, tid, NULL, NULL) != 0 || !await_stop(tid, &stop))
            return false;
        syscall_stops += stop.kind == STOP_SYSCALL;
        was_told_to_stop |= stop.signal == SIGSTOP; /* which cannot be blocked */
        process_is_stopping |= stop.kind == STOP_JOB;
        if (stop.kind == STOP_CHILD)
            injection->child = stop_other_thread(tid);
    }
    if (was_told_to_stop)
        kill(tid, SIGSTOP);
    if (process_is_stopping) /* that stop is then reported again */
        ptrace(PTRACE_INTERRUPT, tid, NULL, NULL);
    struct context now;
    if (context_load(&now, tid))
        injection->result = arch_signed(arch, now.registers.general[arch->syscall_result]);
    return true;
}

bool inject_syscall(pid_t tid, struct context *context, struct sites *sites,
                    struct injection *injection)
{
    const struct architecture *arch = context->arch;
    const struct opcode *opcode = &arch->syscall_instruction;
    struct context call = *context, now;
    unsigned char code[SLOT_SIZE];
    slot_code_fill(code, arch, opcode->bytes, opcode->size);
    uint64_t instruction =
        sites ? sites_take_slot(sites, code, false) : context_pc(context) - opcode->size;
    if (!instruction)
        return false;
    for (size_t i = 0; i < SYSCALL_ARGUMENTS; i++)
        call.registers.general[arch->syscall_arguments[i]] = injection->arguments[i];
    arch_ask_for_syscall(arch, &call.registers, instruction,
                         syscall_number_of(arch->numbering, injection->name));
    context_note_injection(context);
    injection->mask = stop_signal_mask(tid);
    context_save_volatile(context, tid, &injection->kept);
    bool is_made = become(tid, &call, UINT64_MAX, &now) && run_call(tid, arch, injection) &&
                   become(tid, context, injection->mask, &now);
    context_restore_volatile(tid, &injection->kept);
    if (sites)
        sites_give_back_slot(sites, instruction);
    return is_made;
}

bool inject_finish_child(const struct injection *injection, const struct context *parent,
                         struct context *child)
{
    struct stop stop;
    if (!await_stop(injection->child, &stop))
        return false;
    context_restore_volatile(injection->child, &injection->kept);
    return become(injection->child, parent, injection->mask, child);
}
