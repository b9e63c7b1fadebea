#include "tracer/cloning.h"

#include <errno.h>
#include <sched.h>
#include <signal.h>
#include <sys/stat.h>
#include <unistd.h>

#include "linux/descriptors.h"
#include "linux/proc.h"
#include "linux/process.h"
#include "tracer/family.h"
#include "tracer/inject.h"
#include "tracer/running.h"

/* Output is left as it is, so that no clone overwrites what another has printed. */
static void save_offsets(struct process *process)
{
    size_t count;
    AUTO_FREE int *descriptors = proc_numbers_in(process->pid, "fd", &count);
    struct open_file file;
    for (size_t i = 0; i < count; i++)
        if (descriptors[i] != STDOUT_FILENO && descriptors[i] != STDERR_FILENO &&
            open_file_read(&file, process->pid, descriptors[i]) &&
            (file.type == S_IFREG || file.type == S_IFDIR || file.type == S_IFBLK))
            *APPEND(process->cloning.offsets, process->cloning.offset_count) =
                (struct file_offset){descriptors[i], file.position};
}

/* The program seeks for itself, since a container's filter may deny us its descriptors. */
static void restore_offsets(struct thread *thread)
{
    const struct process *process = thread->process;
    struct context *context = &thread->context;
    for (size_t i = 0; i < process->cloning.offset_count; i++) {
        struct file_offset was = process->cloning.offsets[i];
        struct injection seek = {"lseek", {was.descriptor, was.offset, SEEK_SET}};
        if (context->arch->word_size < sizeof was.offset)
            seek = (struct injection){"_llseek",
                                      {was.descriptor, was.offset >> 32, (uint32_t)was.offset,
                                       arch_scratch(context->arch, &context->registers), SEEK_SET}};
        struct open_file file;
        if (open_file_read(&file, thread->tid, was.descriptor) && file.position != was.offset)
            inject_syscall(thread->tid, context, process->sites, &seek);
    }
}

/* With CLONE_PARENT the clone is the driver's child, so the program gets no SIGCHLD and no zombie.
 */
int cloning_make(struct tracees *tracees, struct thread *original)
{
    struct process *process = original->process;
    if (process->thread_count > 1)
        return EBUSY;
    if (thread_has_own_filter(original->tid))
        return EPERM;
    if (process->cloning.clone)
        restore_offsets(original);
    else
        save_offsets(process);
    struct injection call = {"clone", {CLONE_PARENT | SIGCHLD}};
    struct context context;
    inject_syscall(original->tid, &original->context, process->sites, &call);
    if (!call.child || !inject_finish_child(&call, &original->context, &context))
        return call.result < 0 ? (int)-call.result : ESRCH;
    process->cloning.clone = call.child;
    struct thread *thread = family_adopt_clone(tracees, original, call.child, &context);
    if (!thread) {
        kill(call.child, SIGKILL);
        return EACCES;
    }
    thread_hold(thread);
    original->held_until = thread->held_until;
    tracees_announce(tracees, thread);
    return 0;
}

void cloning_end(struct tracees *tracees, struct thread *original)
{
    struct process *process = original->process;
    if (!process->cloning.clone)
        return;
    if (registry_find(&tracees->processes, process->cloning.clone))
        kill(process->cloning.clone, SIGKILL);
    restore_offsets(original);
    process->cloning.clone = 0;
    process->cloning.offset_count = 0;
}
