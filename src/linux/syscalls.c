#include "linux/syscalls.h"

#include <linux/futex.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/select.h>

#include "base/text.h"
#include "linux/descriptors.h"
#include "linux/proc.h"
#include "linux/syscall_names.h"

enum { MOST_NAMED = 6, MOST_POLLED = 256 };

enum subject {
    UNKNOWN,
    TRANSFER, /* a descriptor, a buffer and a size */
    DESCRIPTOR,
    PATH,
    PATH_AT,
    ADDRESS,
    POLL_SET,
    SELECT_SET,
    EPOLL_SET,
    CHILD,
    FUTEX,
    NEVER_WAITS,
};

static enum subject subject_of(const char *name)
{
    static const char *const lists[] = {
        [TRANSFER] = " read write pread64 pwrite64 send recv sendto recvfrom ",
        [DESCRIPTOR] =
            " readv writev preadv pwritev preadv2 pwritev2 sendmsg recvmsg sendmmsg recvmmsg "
            "fsync fdatasync syncfs sync_file_range flock fcntl ioctl ftruncate fallocate "
            "fstat fchmod fchown getdents64 accept accept4 sendfile splice copy_file_range "
            "lseek _llseek fadvise64 readahead ",
        [PATH] = " open creat stat lstat access unlink rename mkdir rmdir readlink truncate chmod "
                 "chown statfs execve link getxattr lgetxattr ",
        [PATH_AT] =
            " openat openat2 newfstatat fstatat statx faccessat faccessat2 unlinkat renameat "
            "renameat2 mkdirat readlinkat fchmodat fchownat utimensat linkat ",
        [ADDRESS] = " connect ",
        [POLL_SET] = " poll ppoll ",
        [SELECT_SET] = " select _newselect pselect6 ",
        [EPOLL_SET] = " epoll_wait epoll_pwait epoll_pwait2 ",
        [CHILD] = " wait4 waitpid ",
        [FUTEX] = " futex ",
        [NEVER_WAITS] =
            " clock_gettime gettimeofday time times getrusage getpid getppid gettid getuid "
            "geteuid getgid getegid getcwd getrandom uname sysinfo brk mmap mmap2 munmap mremap "
            "mprotect madvise rt_sigaction rt_sigprocmask sigaltstack kill tgkill prctl "
            "arch_prctl prlimit64 set_robust_list set_tid_address rseq sched_getaffinity "
            "dup dup2 dup3 pipe pipe2 socket socketpair setsockopt getsockopt getsockname "
            "getpeername epoll_ctl epoll_create1 futex_wake "};
    /* A 32-bit program has wider twins of many calls. */
    static const char *const suffixes[] = {"", "_time64", "64", "32"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (!ends_with(name, suffixes[i]))
            continue;
        AUTO_FREE char *word = xasprintf(" %.*s ", (int)(strlen(name) - strlen(suffixes[i])), name);
        for (size_t j = 0; j < COUNT_OF(lists); j++)
            if (lists[j] && strstr(lists[j], word))
                return j;
    }
    return UNKNOWN;
}

struct descriptor_set {
    int numbers[MOST_NAMED];
    size_t count;
};

static void add_to_set(void *context, int descriptor)
{
    struct descriptor_set *set = context;
    if (descriptor >= 0 && set->count++ < MOST_NAMED)
        set->numbers[set->count - 1] = descriptor;
}

static void read_poll_set(struct descriptor_set *set, pid_t tid, const uint64_t *arguments)
{
    struct pollfd polled[MOST_POLLED];
    size_t size = proc_read_memory(tid, arguments[0], polled,
                                   MIN(arguments[1], MOST_POLLED) * sizeof *polled);
    for (size_t i = 0; i < size / sizeof *polled; i++)
        add_to_set(set, polled[i].fd);
}

static void read_select_sets(struct descriptor_set *set, pid_t tid, const uint64_t *arguments)
{
    unsigned char bits[3][FD_SETSIZE / 8] = {0};
    unsigned count = MIN((unsigned)arguments[0], FD_SETSIZE);
    for (size_t i = 0; i < COUNT_OF(bits); i++)
        proc_read_memory(tid, arguments[1 + i], bits[i], (count + 7) / 8);
    for (unsigned i = 0; i < count; i++)
        if ((bits[0][i / 8] | bits[1][i / 8] | bits[2][i / 8]) >> i % 8 & 1)
            add_to_set(set, (int)i);
}

static void add_set(struct text *target, enum subject subject, pid_t pid, pid_t tid,
                    const uint64_t *arguments)
{
    struct descriptor_set set = {0};
    if (subject == POLL_SET)
        read_poll_set(&set, tid, arguments);
    else if (subject == SELECT_SET)
        read_select_sets(&set, tid, arguments);
    else
        each_epoll_member(tid, (int)arguments[0], add_to_set, &set);
    for (size_t i = 0; i < MIN(set.count, MOST_NAMED); i++) {
        text_add_string(target, i ? ", " : "");
        describe_descriptor(target, pid, tid, set.numbers[i]);
    }
    if (set.count > MOST_NAMED)
        text_add_string(target, " and others");
}

static void add_path(struct text *target, pid_t pid, pid_t tid, int folder, uint64_t address)
{
    char path[1024] = "";
    proc_read_memory(tid, address, path, sizeof path - 1);
    if (folder >= 0 && *path != '/') {
        describe_descriptor(target, pid, tid, folder);
        text_add_string(target, *path ? "/" : "");
    }
    text_add_string(target, path);
}

static bool futex_waits(uint64_t operation)
{
    int command = (int)operation & FUTEX_CMD_MASK;
    return command == FUTEX_WAIT || command == FUTEX_WAIT_BITSET || command == FUTEX_LOCK_PI;
}

void system_call_init(struct system_call *call, const struct architecture *arch, pid_t pid,
                      pid_t tid, const struct syscall_state *state)
{
    *call = (struct system_call){0};
    if (state->number < 0)
        return;
    const uint64_t *arguments = state->arguments;
    call->name =
        state->name ? xstrdup(state->name) : syscall_name(arch->syscall_names, state->number);
    enum subject subject = subject_of(call->name);
    call->waiting = state->will_wait_on ||
                    (subject == FUTEX ? futex_waits(arguments[1]) : subject != NEVER_WAITS);
    call->bytes = subject == TRANSFER && !state->will_wait_on ? arguments[2] : 0;

    if (!pid)
        return;
    struct text target = {0};
    if (subject == TRANSFER || subject == DESCRIPTOR)
        describe_descriptor(&target, pid, tid, (int)arguments[0]);
    else if (subject == PATH || subject == PATH_AT)
        add_path(&target, pid, tid, subject == PATH ? -1 : (int)arguments[0],
                 arguments[subject == PATH_AT]);
    else if (subject == ADDRESS)
        describe_destination(&target, pid, tid, (int)arguments[0], arguments[1], arguments[2]);
    else if (subject == POLL_SET || subject == SELECT_SET || subject == EPOLL_SET)
        add_set(&target, subject, pid, tid, arguments);
    else if (subject == CHILD)
        describe_child(&target, tid, (pid_t)arguments[0]);
    if (target.length)
        call->target = text_release(&target);
    text_deinit(&target);
}

void system_call_deinit(struct system_call *call)
{
    free(call->name);
    free(call->target);
    *call = (struct system_call){0};
}
