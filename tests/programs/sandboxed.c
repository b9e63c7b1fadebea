/* A service under a seccomp allow-list, which is killed for any system call that it does not make
 * itself. A child sends it a signal that it ignores, reads what it writes, and feeds it. It checks
 * each count and each time, and prints "ok". Usage: sandboxed ROUNDS [busy], where 0 goes on until
 * its input ends */
#include <err.h>
#include <errno.h>
#include <linux/filter.h>
#include <linux/futex.h>
#include <linux/seccomp.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/uio.h>

#include "work.h"

#define ALLOW(call)                                                                                \
    BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_##call, 0, 1),                                         \
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW)

enum { SIZE = 1 << 20, WAIT_MS = 30, LATE_MS = 2000, FED = 4 };
static char bytes[SIZE];
static int ends[2];

static void finish(const char *text)
{
    struct iovec line[] = {{(char *)text, __builtin_strlen(text)}, {"\n", 1}};
    _exit(writev(STDOUT_FILENO, line, 2) < 0 || *text != 'o');
}

static void check_wait(const char *call, int has_timed_out, double *began)
{
    double ms = clock_ms(CLOCK_MONOTONIC) - *began;
    if (!has_timed_out || ms < WAIT_MS || ms > LATE_MS)
        finish(call);
    *began = clock_ms(CLOCK_MONOTONIC);
}

KEEP void work(int other_calls)
{
    const struct timespec time = {0, WAIT_MS * 1000000};
    struct timespec lowered = time;
    for (int i = 0; i < other_calls; i++)
        getppid();
    double began = clock_ms(CLOCK_MONOTONIC);
    check_wait("nanosleep", nanosleep(&time, NULL) == 0, &began);
    check_wait("nanosleep in place", nanosleep(&lowered, &lowered) == 0, &began);
    check_wait("poll", poll(NULL, 0, WAIT_MS) == 0, &began);
    check_wait("futex", syscall(SYS_futex, &(int){0}, FUTEX_WAIT, 0, &time) && errno == ETIMEDOUT,
               &began);
    struct iovec parts[] = {{bytes, 1000}, {bytes + 1000, SIZE - 1000}};
    struct msghdr message = {.msg_iov = parts, .msg_iovlen = 2};
    if (writev(ends[0], parts, 2) != SIZE || sendmsg(ends[0], &message, 0) != SIZE)
        finish("a short write");
    message = (struct msghdr){.msg_iov = &(struct iovec){bytes, FED}, .msg_iovlen = 1};
    if (recvmsg(ends[0], &message, MSG_WAITALL) != FED)
        finish("a short read");
}

static void be_peer(pid_t parent)
{
    close(ends[0]);
    for (size_t total = 0; kill(parent, SIGWINCH) == 0; usleep(2000)) {
        ssize_t got = recv(ends[1], bytes, SIZE, MSG_DONTWAIT);
        if (got == 0)
            break;
        total += got > 0 ? got : 0;
        for (int i = 0; total == 2 * SIZE && i < FED; i++)
            usleep(3000), kill(parent, SIGWINCH), send(ends[1], "x", 1, MSG_NOSIGNAL);
        total %= 2 * SIZE;
    }
    _exit(0);
}

int main(int count, char **arguments)
{
    struct sock_filter rules[] = {
        BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
        ALLOW(clock_nanosleep),
        ALLOW(clock_gettime),
#ifdef SYS_poll
        ALLOW(poll),
#else
        ALLOW(ppoll),
#endif
        ALLOW(futex),
        ALLOW(getppid),
        ALLOW(writev),
        ALLOW(sendmsg),
        ALLOW(recvmsg),
        ALLOW(exit_group),
        BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_KILL_PROCESS),
    };
    struct sock_fprog filter = {sizeof rules / sizeof *rules, rules};
    pid_t self = getpid();
    if (count < 2 || socketpair(AF_UNIX, SOCK_STREAM, 0, ends))
        return 2;
    if (fork() == 0)
        be_peer(self);
    if (prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) ||
        prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter))
        err(2, "seccomp");
    struct pollfd input = {STDIN_FILENO, POLLIN, 0};
    for (int i = 0, rounds = atoi(arguments[1]); rounds ? i < rounds : !poll(&input, 1, 0); i++)
        work(count > 2 ? 3000 : 10);
    finish("ok");
}
