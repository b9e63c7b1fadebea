#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "linux/proc.h"
#include "linux/process.h"
#include "target/state.h"

/* It holds GDB's pipes open, so that GDB does not leave in its own way when the driver dies. */
static _Noreturn void be_guardian(struct target *target)
{
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, NULL);
    setsid();
    prctl(PR_SET_NAME, "guardian");
    prctl(PR_SET_PDEATHSIG, SIGUSR1);
    gdb_take_over(target->gdb);
    while (getppid() == target->driver)
        sigwaitinfo(&all, NULL);
    for (size_t i = 0; i < COUNT_OF(target->shared->held); i++)
        target_give_up(&target->shared->held[i]);
    pass_on_held_signals(target);
    detach_in_order(target);
    _exit(0);
}

void guardian_start(struct target *target)
{
    target->driver = getpid();
    target->guardian = fork();
    if (target->guardian == 0)
        be_guardian(target);
}

void guardian_dismiss(struct target *target)
{
    if (target->guardian > 0) {
        kill(target->guardian, SIGKILL);
        waitpid(target->guardian, NULL, 0);
    }
    target->guardian = 0;
}

/* Any thread that meets a breakpoint now dies of it, so stop them all first. */
void rescue(struct target *target)
{
    pid_t pid = target->shared->pid;
    if (!pid)
        return;
    bool gdb_has_gone = !proc_status_number(process_living_thread(pid), "TracerPid", 10);
    if (target->shared->is_copy)
        kill(pid, SIGKILL);
    if (gdb_has_gone)
        kill(pid, SIGSTOP);
    process_remove_breakpoints(pid);
    guardian_dismiss(target);
    gdb_hang_up(target->gdb);
    process_remove_breakpoints(pid);
    /* With its breakpoints out, a GDB that is still there does more harm than its death would. */
    gdb_end_by_force(target->gdb);
    kill(pid, SIGCONT);
    target->shared->pid = 0;
}
