#include "tracer/family.h"

#include <errno.h>
#include <limits.h>
#include <linux/kcmp.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/ptrace.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "linux/proc.h"
#include "linux/process.h"
#include "linux/syscall_state.h"
#include "tracer/inject.h"
#include "tracer/running.h"
#include "tracer/seizure.h"

static const long trace_options = PTRACE_O_TRACESYSGOOD | PTRACE_O_TRACECLONE | PTRACE_O_TRACEFORK |
                                  PTRACE_O_TRACEVFORK | PTRACE_O_TRACEVFORKDONE |
                                  PTRACE_O_TRACEEXEC;

static struct process *host_of(const struct tracees *tracees, pid_t pid)
{
    struct process *parent =
        registry_find(&tracees->processes, proc_status_number(pid, "PPid", 10));
    return parent && syscall(SYS_kcmp, pid, parent->pid, KCMP_VM, 0, 0) == 0 ? parent : NULL;
}

static void add_seized(struct tracees *tracees, struct process *process, pid_t tid)
{
    struct thread *thread = tracees_add_thread(tracees, process, tid);
    thread->state = THREAD_RUNNING;
    thread->seizure.is_recent = true;
    if (process->sites)
        tracees_announce(tracees, thread);
    else
        thread_interrupt(thread);
}

int family_attach(struct tracees *tracees, pid_t pid, pid_t root)
{
    if ((pid_t)proc_status_number(pid, "TracerPid", 10) == getpid())
        return 0;
    AUTO_FREE pid_t *tids = NULL;
    size_t count;
    int failure = seize_process(pid, trace_options, &tids, &count);
    if (failure)
        return failure;
    const struct process *host = host_of(tracees, pid);
    const struct architecture *arch = process_architecture(pid);
    struct sites *sites = host   ? sites_retain(host->sites)
                          : arch ? sites_create(pid, arch, tracees->ledger)
                                 : NULL;
    struct process *process =
        tracees_add_process(tracees, pid, root, host ? ROLE_GUEST : ROLE_FOLLOWED, sites);
    process->arch = arch;
    process->is_leaving |= !sites;
    for (size_t i = 0; i < count; i++)
        add_seized(tracees, process, tids[i]);
    return sites ? 0 : arch ? EACCES : ENOEXEC;
}

/* A clone takes far less CPU time than this, and a fork has by then begun to copy the memory. */
static bool may_be_in_earlier_clone(struct thread *thread)
{
    static const double longest_clone = 500e-6;
    struct thread_status status;
    if (thread->last_stopped || !proc_thread_status(thread->tid, &status) ||
        !strchr("RD", status.state))
        return false;
    int call = status.state == 'D' ? proc_thread_syscall(thread->tid) : -1;
    if (call >= 0 &&
        !(syscall_numbered(thread->process->arch->numbering, call)->traits & SYSCALL_FORKS))
        return false;
    double run_time = proc_thread_run_time(thread->tid);
    thread->seizure.run_time = thread->seizure.run_time ? thread->seizure.run_time : run_time;
    return run_time < thread->seizure.run_time + longest_clone;
}

bool family_has_all_threads(struct tracees *tracees, pid_t pid, bool is_last_look)
{
    struct process *process = registry_find(&tracees->processes, pid);
    bool is_in_doubt = false;
    if (!process || process->is_leaving)
        return true;
    REGISTRY_EACH (struct thread, thread, &tracees->threads) {
        if (thread->process == process && thread->seizure.is_recent)
            is_in_doubt |= thread->seizure.is_recent = may_be_in_earlier_clone(thread);
    }
    if (is_in_doubt && !is_last_look)
        return false;
    AUTO_FREE pid_t *tids = NULL;
    size_t count;
    seize_latecomers(pid, trace_options, &tids, &count);
    for (size_t i = 0; i < count; i++)
        add_seized(tracees, process, tids[i]);
    return !count;
}

int family_await_exec(struct tracees *tracees, pid_t pid)
{
    if (ptrace(PTRACE_SEIZE, pid, NULL, trace_options) != 0)
        return errno;
    struct process *process = tracees_add_process(tracees, pid, pid, ROLE_LAUNCHED, NULL);
    tracees_add_thread(tracees, process, pid)->state = THREAD_RUNNING;
    return 0;
}

static bool shares_memory(const struct thread *parent, bool is_vfork)
{
    const struct context *context = &parent->context;
    struct syscall_state call = syscall_state_of(parent->tid, context->arch, &context->registers);
    uint64_t flags = call.arguments[0];
    if (call.name && strcmp(call.name, "clone") == 0)
        return flags & CLONE_VM;
    if (call.name && strcmp(call.name, "clone3") == 0 &&
        proc_read_words(parent->tid, flags, sizeof flags, &flags, 1))
        return flags & CLONE_VM;
    return is_vfork;
}

/* A traced exec grants no privilege, so a guest that is not to be followed must be let go before
 * that. But it must not meet a site by itself. A lone parent runs no code until the exec, so its
 * sites can come out for that long; the guest of a parent with threads is watched instead. */
static void plan_guest(struct tracees *tracees, struct process *guest, const struct process *host,
                       bool is_vfork)
{
    if (tracees->options.follows_children && host->birth != BIRTH_CLONE)
        return;
    if (is_vfork && host->thread_count == 1 && host->role == ROLE_FOLLOWED) {
        sites_withdraw(host->sites, WITHDRAWN_FOR_VFORK, true);
        guest->is_leaving = true;
    } else {
        guest->awaits_privileged_exec = !process_may_trace_all();
    }
}

static void tell_of_fork(struct tracees *tracees, struct thread *parent)
{
    struct notice notice = notice_of(parent, NOTICE_FORKED);
    if (!parent->process->has_forked)
        tracees_tell(tracees, &notice);
    parent->process->has_forked = true;
}

pid_t family_on_child(struct tracees *tracees, struct thread *parent, bool is_vfork)
{
    struct process *process = parent->process;
    pid_t child = stop_other_thread(parent->tid);
    if (!child || !is_our_tracee(child)) {
        child = 0;
    } else if (tgkill(process->pid, child, 0) == 0 || errno == EPERM) {
        sigtrap_inherit(tracees_add_thread(tracees, process, child), parent);
    } else {
        bool is_guest = shares_memory(parent, is_vfork);
        struct process *young =
            tracees_add_process(tracees, child, process->root, is_guest ? ROLE_GUEST : ROLE_NEWBORN,
                                sites_retain(process->sites));
        young->arch = process->arch;
        young->birth = BIRTH_FORK;
        young->is_leaving |= process->is_leaving;
        if (is_guest)
            plan_guest(tracees, young, process, is_vfork);
        sigtrap_inherit(tracees_add_thread(tracees, young, child), parent);
        tell_of_fork(tracees, parent);
    }
    if (is_vfork)
        parent->state = THREAD_IN_VFORK;
    thread_resume(tracees, parent, 0);
    return child;
}

void family_on_vfork_done(struct thread *parent)
{
    parent->state = THREAD_RUNNING;
    sites_withdraw(parent->process->sites, WITHDRAWN_FOR_VFORK, false);
}

/* The fork of an undumpable program has our breakpoints, and memory that we may not open. It would
 * die of them, so it is made dumpable for the moment that opening takes, even under seccomp. */
static int open_memory_by_force(struct thread *thread)
{
    struct injection call = {"prctl", {PR_SET_DUMPABLE, 1}};
    if (!inject_syscall(thread->tid, &thread->context, NULL, &call))
        return -1;
    int memory = proc_open_memory(thread->tid);
    call.arguments[1] = 0;
    inject_syscall(thread->tid, &thread->context, NULL, &call);
    return memory;
}

static void clean_fork(struct thread *thread, const struct sites *inherited)
{
    if (!sites_were_ever_in(inherited))
        return;
    int memory = proc_open_memory(thread->tid);
    if (memory < 0 && errno == EACCES)
        memory = open_memory_by_force(thread);
    sites_clean_copy(inherited, memory);
    close(memory);
}

/* The thread is the only one of a process that has no sites yet, and is stopped. */
static void take_up(struct tracees *tracees, struct thread *thread, bool is_wanted)
{
    struct process *process = thread->process;
    struct notice refusal = notice_of(thread, NOTICE_UNFOLLOWED);
    is_wanted &= !process->is_leaving;
    if (is_wanted && tracees->processes.count > tracees->options.most_processes)
        refusal.failure = EMFILE;
    else if (is_wanted &&
             !(process->sites = sites_create(process->pid, process->arch, tracees->ledger)))
        refusal.failure = errno;
    if (refusal.failure)
        tracees_tell(tracees, &refusal);
    process->role = process->sites ? ROLE_FOLLOWED : ROLE_GUEST;
    process->is_leaving = !process->sites;
    sites_withdraw(process->sites, WITHDRAWN_FOR_LAPSE, tracees->driver == DRIVER_AWAY);
    if (thread_can_be_held(tracees, thread)) {
        thread_hold(thread);
        tracees_announce(tracees, thread);
    } else {
        thread_resume(tracees, thread, 0);
    }
}

bool family_on_birth(struct tracees *tracees, struct thread *thread)
{
    struct process *process = thread->process;
    thread->state = THREAD_RUNNING;
    thread->following.born = monotonic_now();
    if (process->role != ROLE_NEWBORN) {
        tracees_announce(tracees, thread);
        return false;
    }
    clean_fork(thread, process->sites);
    sites_release(process->sites);
    process->sites = NULL;
    sigtrap_settle(tracees, thread);
    take_up(tracees, thread, tracees->options.follows_children);
    return true;
}

/* Whichever thread made the exec now has the id of the process, and the others have gone. Fails
 * for a clone, which must not run on as another program. */
static bool end_old_program(struct tracees *tracees, const struct process *old)
{
    if (old->birth == BIRTH_CLONE) {
        kill(old->pid, SIGKILL);
        return false;
    }
    REGISTRY_EACH (struct thread, other, &tracees->threads)
        if (other->process->pid == old->pid)
            tracees_remove_thread(tracees, other, DEATH_EXEC);
    return true;
}

void family_on_foreign_exec(struct tracees *tracees, struct thread *thread)
{
    struct process old = *thread->process;
    struct notice refusal = notice_of(thread, NOTICE_UNFOLLOWED);
    refusal.failure = ENOEXEC;
    if (!end_old_program(tracees, &old))
        return;
    if (!old.is_leaving && (old.role != ROLE_GUEST || tracees->options.follows_children))
        tracees_tell(tracees, &refusal);
    ptrace(PTRACE_DETACH, old.pid, NULL, NULL);
}

void family_on_exec(struct tracees *tracees, struct thread *thread)
{
    struct process old = *thread->process;
    struct context context = thread->context;
    context.trail = (struct call_trail){0};
    if (!end_old_program(tracees, &old))
        return;
    struct process *process = tracees_add_process(tracees, old.pid, old.root, old.role, NULL);
    process->birth = BIRTH_EXEC;
    process->arch = context.arch;
    process->is_leaving |= old.is_leaving;
    thread = tracees_add_thread(tracees, process, old.pid);
    thread->context = context;
    thread->state = THREAD_RUNNING;
    thread->last_stopped = monotonic_now();
    thread->following.place = IN_CALL;
    sigtrap_after_exec(&process->sigtrap, &old.sigtrap);
    take_up(tracees, thread, old.role != ROLE_GUEST || tracees->options.follows_children);
}

void family_on_guest_syscall(struct thread *thread)
{
    const struct context *context = &thread->context;
    struct syscall_state call = syscall_state_of(thread->tid, context->arch, &context->registers);
    char path[PATH_MAX] = "";
    if (!call.name || strcmp(call.name, "execve") != 0)
        return;
    proc_read_memory(thread->tid, call.arguments[0], path, sizeof path - 1);
    AUTO_FREE char *seen_by_it =
        xasprintf("/proc/%d/%s/%s", thread->tid, *path == '/' ? "root" : "cwd", path);
    thread->process->is_leaving |= file_grants_privilege(seen_by_it);
}

struct thread *family_adopt_clone(struct tracees *tracees, const struct thread *original, pid_t pid,
                                  const struct context *context)
{
    const struct process *process = original->process;
    ptrace(PTRACE_SETOPTIONS, pid, NULL, trace_options | PTRACE_O_EXITKILL);
    struct process *clone = tracees_add_process(tracees, pid, process->root, ROLE_NEWBORN, NULL);
    clone->birth = BIRTH_CLONE;
    clone->arch = context->arch;
    struct thread *thread = tracees_add_thread(tracees, clone, pid);
    thread->context = *context;
    thread->stands_on_site = original->stands_on_site;
    sigtrap_inherit(thread, original);
    clean_fork(thread, process->sites);
    if (!(clone->sites = sites_create(pid, clone->arch, tracees->ledger)))
        return NULL;
    clone->role = ROLE_FOLLOWED;
    return thread;
}

void family_release_orphan(struct tracees *tracees, pid_t pid)
{
    int memory = proc_open_memory(pid);
    if (tracees->last_ended_sites)
        sites_clean_copy(tracees->last_ended_sites, memory);
    close(memory);
    ptrace(PTRACE_DETACH, pid, NULL, NULL);
}
