#include "linux/process.h"

#include <elf.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/text.h"
#include "linux/proc.h"

bool process_has_signal(pid_t tid, const char *mask, int signal)
{
    return proc_status_number(tid, mask, 16) >> (signal - 1) & 1;
}

bool thread_is_filtered(pid_t tid)
{
    return proc_status_number(tid, "Seccomp", 10) != 0;
}

/* A container's filter is ours too. Before Linux 5.9, both counts are 0. */
bool thread_has_own_filter(pid_t tid)
{
    return thread_is_filtered(tid) && (!thread_is_filtered(getpid()) ||
                                       proc_status_number(tid, "Seccomp_filters", 10) >
                                           proc_status_number(getpid(), "Seccomp_filters", 10));
}

pid_t *process_threads(pid_t pid, size_t *count)
{
    size_t listed;
    pid_t *tids = proc_numbers_in(pid, "task", &listed);
    *count = 0;
    for (size_t i = 0; i < listed; i++) {
        struct thread_status status;
        if (proc_thread_status(tids[i], &status) && status.state != 'Z' && status.state != 'X' &&
            !status.is_kernel_worker)
            tids[(*count)++] = tids[i];
    }
    return tids;
}

pid_t *process_children(pid_t pid, size_t *count)
{
    size_t listed;
    pid_t *pids = proc_numbers_in(pid, "..", &listed);
    *count = 0;
    for (size_t i = 0; i < listed; i++)
        if ((pid_t)proc_status_number(pids[i], "PPid", 10) == pid)
            pids[(*count)++] = pids[i];
    return pids;
}

bool process_is_ancestor_or_self(pid_t pid)
{
    pid_t ancestor = getpid();
    while (ancestor && ancestor != pid)
        ancestor = (pid_t)proc_status_number(ancestor, "PPid", 10);
    return ancestor != 0;
}

pid_t process_living_thread(pid_t pid)
{
    size_t count;
    AUTO_FREE pid_t *tids = process_threads(pid, &count);
    return count ? tids[0] : 0;
}

const struct architecture *file_architecture(const char *path, bool *is_elf)
{
    Elf32_Ehdr header; /* whose start is the same in 64 bits */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    *is_elf = read(file, &header, sizeof header) == sizeof header &&
              memcmp(header.e_ident, ELFMAG, SELFMAG) == 0;
    close(file);
    return *is_elf
               ? architecture_for(header.e_machine, header.e_ident[EI_CLASS] == ELFCLASS32 ? 4 : 8)
               : NULL;
}

const struct architecture *process_architecture(pid_t pid)
{
    AUTO_FREE char *link = xasprintf("/proc/%d/exe", pid);
    return file_architecture(link, &(bool){false});
}

bool process_is_stopped(pid_t pid)
{
    struct thread_status status;
    return proc_thread_status(process_living_thread(pid), &status) && status.state == 'T';
}

static struct timeval time_of_ticks(uint64_t ticks)
{
    uint64_t per_second = sysconf(_SC_CLK_TCK);
    return (struct timeval){(time_t)(ticks / per_second),
                            (suseconds_t)(ticks % per_second * 1000000 / per_second)};
}

bool process_usage(pid_t pid, struct rusage *usage)
{
    enum {
        MINOR_FAULTS = 7,
        MAJOR_FAULTS = 9,
        USER_TIME = 11,
        SYSTEM_TIME = 12
    }; /* after the state */
    AUTO_FREE char *path = xasprintf("/proc/%d/stat", pid);
    char line[1024];
    FILE *file = fopen(path, "re");
    char *at = file && fgets(line, sizeof line, file) ? strrchr(line, ')') : NULL;
    if (file)
        fclose(file);
    size_t count;
    AUTO_FREE pid_t *tids = process_threads(pid, &count);
    if (!at || strlen(at) < 4 || !count)
        return false;
    uint64_t fields[SYSTEM_TIME + 1];
    at += 3;
    for (size_t i = 1; i < COUNT_OF(fields); i++)
        fields[i] = strtoull(at, &at, 10);
    *usage = (struct rusage){.ru_utime = time_of_ticks(fields[USER_TIME]),
                             .ru_stime = time_of_ticks(fields[SYSTEM_TIME])};
    usage->ru_minflt = (long)fields[MINOR_FAULTS];
    usage->ru_majflt = (long)fields[MAJOR_FAULTS];
    usage->ru_maxrss = (long)proc_status_number(tids[0], "VmHWM", 10);
    for (size_t i = 0; i < count; i++) {
        usage->ru_nvcsw += (long)proc_status_number(tids[i], "voluntary_ctxt_switches", 10);
        usage->ru_nivcsw += (long)proc_status_number(tids[i], "nonvoluntary_ctxt_switches", 10);
    }
    return true;
}

void process_title(pid_t tid, char *title, size_t size)
{
    char line[1024];
    size_t length = proc_read_thread_file(tid, "cmdline", line, sizeof line);
    const char *start = strchr(line, ' ') ? line : path_basename(line);
    while (length && (!line[length - 1] || line[length - 1] == ' '))
        line[--length] = '\0';
    for (size_t i = 0; i < length; i++)
        if (!line[i])
            line[i] = ' ';
    snprintf(title, size, "%.*s", (int)size - 1, start);
}

char **process_command(pid_t pid)
{
    char line[16384], **words = NULL;
    size_t count = 0,
           length = proc_read_thread_file(process_living_thread(pid), "cmdline", line, sizeof line);
    for (size_t at = 0; at < length; at += strlen(line + at) + 1)
        if (line[at] || !count) /* a server that rewrites its title leaves empty words */
            *APPEND(words, count) = xstrdup(line + at);
    if (!count)
        *APPEND(words, count) = xasprintf("process %d", pid);
    APPEND(words, count);
    return words;
}

int process_yama_scope(void)
{
    FILE *file = fopen("/proc/sys/kernel/yama/ptrace_scope", "re");
    int digit = file ? fgetc(file) : '0';
    if (file)
        fclose(file);
    return digit - '0';
}

bool process_may_trace_all(void)
{
    return proc_status_number(getpid(), "CapEff", 16) >> CAP_SYS_PTRACE & 1;
}

#define YAMA_FORBIDS_ALL                                                                           \
    "Yama forbids all tracing (kernel.yama.ptrace_scope is 3), until the next boot"
#define YAMA_WANTS_ROOT "Yama lets only root trace (kernel.yama.ptrace_scope is 2). Use sudo"

const char *process_launch_advice(pid_t pid)
{
    int scope = process_yama_scope();
    if (proc_status_number(pid, "TracerPid", 10))
        return "Run midstride outside the other debugger or strace -f.";
    if (scope >= 3)
        return YAMA_FORBIDS_ALL ".";
    if (scope == 2 && !process_may_trace_all())
        return YAMA_WANTS_ROOT ".";
    return "If this is a container, start it with --cap-add=SYS_PTRACE. Otherwise check AppArmor, "
           "SELinux and seccomp.";
}

char *process_explain_refusal(pid_t pid)
{
    uid_t owner = (uid_t)proc_status_number(pid, "Uid", 10);
    int scope = process_yama_scope();
    if (scope >= 3)
        return xstrdup(YAMA_FORBIDS_ALL);
    if (process_may_trace_all())
        return xstrdup("a security policy forbids it. Check AppArmor, SELinux and seccomp");
    if (geteuid() == 0)
        return xstrdup("root lacks the capability SYS_PTRACE here. Start the container with "
                       "--cap-add=SYS_PTRACE");
    if (scope == 2)
        return xstrdup(YAMA_WANTS_ROOT);
    if (owner != getuid())
        return xasprintf(
            "it belongs to another user (%d). Run midstride as that user, or with sudo",
            (int)owner);
    if (scope == 1)
        return xstrdup(
            "Yama forbids it (kernel.yama.ptrace_scope is 1). Use sudo, or start the program with "
            "`midstride run`, or allow it with: sudo sysctl kernel.yama.ptrace_scope=0");
    return xstrdup("it has changed its privileges, or this is a container without SYS_PTRACE. Use "
                   "sudo, or --cap-add=SYS_PTRACE");
}

static bool is_attachable_now(pid_t pid, struct error *error)
{
    struct thread_status status, tracer_status = {.name = "?"};
    if (!proc_thread_status(pid, &status))
        return fail(error,
                    "cannot attach to %d: there is no such process. `pgrep -a NAME` finds its id.",
                    pid);
    pid_t process = (pid_t)proc_status_number(pid, "Tgid", 10), living = process_living_thread(pid);
    pid_t tracer = (pid_t)proc_status_number(living, "TracerPid", 10);
    if (process != pid)
        return fail(error, "cannot attach to %d: it is a thread. Use: attach --thread %d %d", pid,
                    pid, process);
    if (pid == getpid())
        return fail(error, "cannot attach to %d: that is midstride itself. Name another process.",
                    pid);
    if (!living)
        return fail(error,
                    "cannot attach to %d: it is a zombie, which has ended and waits for its "
                    "parent. Start it again.",
                    pid);
    if (living != pid)
        return fail(error,
                    "cannot attach to %d: its main thread has exited. Start the program with "
                    "`midstride run`.",
                    pid);
    proc_thread_status(tracer, &tracer_status);
    if (tracer)
        return fail(error,
                    "cannot attach to %d: it is already traced by process %d (%s). End that first.",
                    pid, tracer, tracer_status.name);
    /* Opening its memory takes the same permission as tracing it. */
    AUTO_FREE char *path = xasprintf("/proc/%d/mem", living);
    int memory = open(path, O_RDONLY | O_CLOEXEC);
    close(memory);
    if (!proc_status_number(living, "VmSize", 10))
        return fail(error, "cannot attach to %d: it is a thread of the kernel. Use perf for those.",
                    pid);
    AUTO_FREE char *reason = memory < 0 ? process_explain_refusal(pid) : NULL;
    return !reason || fail(error, "cannot attach to %d: %s.", pid, reason);
}

/* In the middle of an exec, a process can seem to have no main thread, or no memory. */
bool process_check_attachable(pid_t pid, struct error *error)
{
    enum { LOOKS = 50, MICROSECONDS_BETWEEN = 2000 };
    for (int looks = 1; looks < LOOKS && proc_status_number(pid, "Tgid", 10); looks++) {
        AUTO_ERROR struct error passing = {0};
        if (is_attachable_now(pid, &passing))
            return true;
        usleep(MICROSECONDS_BETWEEN);
    }
    return is_attachable_now(pid, error);
}

bool file_grants_privilege(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 &&
           (((status.st_mode & S_ISUID) && status.st_uid != getuid()) ||
            ((status.st_mode & S_ISGID) && status.st_gid != getgid()) ||
            (getuid() != 0 && getxattr(path, "security.capability", NULL, 0) > 0));
}
