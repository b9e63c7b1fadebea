/* Notices every harm that a sampler can do. Prints "ready", runs until its input ends, and then
 * prints each harm and "harms N". "churn" also starts threads all the time,
 * and "signals" has several threads raise signals without a break. */
#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/uio.h>

#include "work.h"

enum { BLOCK = 1 << 20, SIP = 1 << 16, TIMEOUT_MS = 20 };

static atomic_int harms, raised;
static _Thread_local volatile sig_atomic_t own_signals;
static int pipes[2], sockets[2];
static unsigned char pattern[BLOCK];

static void check(int holds, const char *harm)
{
    if (!holds && harms++ < 10)
        printf("%s (errno %d)\n", harm, errno);
}

static void count_signal(int signal)
{
    own_signals += signal != 0;
}

static void *wait_with_timeouts(void *unused)
{
    sigset_t never;
    sigemptyset(&never);
    sigaddset(&never, SIGUSR2);
    for (int epoll = epoll_create1(0);;) {
        double began = clock_ms(CLOCK_MONOTONIC);
        check(epoll_wait(epoll, &(struct epoll_event){0}, 1, TIMEOUT_MS) == 0, "epoll_wait failed");
        check(clock_ms(CLOCK_MONOTONIC) - began >= TIMEOUT_MS, "epoll_wait ended early");
        check(sigtimedwait(&never, NULL, &(struct timespec){0, 5000000}) < 0 && errno == EAGAIN,
              "sigtimedwait failed");
    }
    return unused;
}

static void *write_blocks(void *unused)
{
    struct iovec parts[] = {{pattern, 100000}, {pattern, 0}, {pattern + 100000, BLOCK - 100000}};
    for (;;) {
        check(write(pipes[1], pattern, BLOCK) == BLOCK, "short write");
        check(writev(pipes[1], parts, 3) == BLOCK, "short writev");
    }
    return unused;
}

static void *pass_on_slowly(void *unused)
{
    static unsigned char bytes[SIP];
    for (;; usleep(500)) {
        ssize_t size = read(pipes[0], bytes, sizeof bytes);
        check(size > 0 && send(sockets[0], bytes, size, 0) == size, "short send");
    }
    return unused;
}

static void *receive_blocks(void *unused)
{
    static unsigned char bytes[BLOCK];
    for (;;) {
        check(recv(sockets[1], bytes, BLOCK, MSG_WAITALL) == BLOCK, "short recv");
        check(memcmp(bytes, pattern, BLOCK) == 0, "wrong bytes");
    }
    return unused;
}

static void raise_and_check(int signal)
{
    own_signals = 0;
    raised++;
    raise(signal);
    check(own_signals == 1, strsignal(signal));
}

static void *raise_all_the_time(void *signal)
{
    for (;; usleep(200))
        raise_and_check(*(const int *)signal);
    return NULL;
}

static void *pass_by(void *unused)
{
    return unused;
}

KEEP unsigned work(unsigned state)
{
    for (int i = 0; i < 3000000; i++)
        state = state * 1664525 + 1013904223;
    return state;
}

int main(int count, char **arguments)
{
    static const int own[] = {SIGTRAP, SIGALRM, SIGPROF, SIGURG, SIGTSTP};
    static void *(*const helpers[])(void *) = {wait_with_timeouts, write_blocks, pass_on_slowly,
                                               receive_blocks};
    pthread_t thread;
    for (size_t i = 0; i < BLOCK; i++)
        pattern[i] = i * 31 + i / 251;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    if (pipe(pipes) || socketpair(AF_UNIX, SOCK_STREAM, 0, sockets))
        return 2;
    const char *mode = count > 1 ? arguments[1] : "";
    for (int i = 0; i < 5; i++) {
        signal(own[i], count_signal);
        if (!strcmp(mode, "signals"))
            pthread_create(&thread, NULL, raise_all_the_time, (void *)&own[i]);
    }
    for (int i = 0; i < 4; i++)
        pthread_create(&thread, NULL, helpers[i], NULL);
    unsigned expected = work(1);
    puts("ready");
    fflush(stdout);
    raised = 0;
    for (int turn = 0; poll(&(struct pollfd){0, POLLIN}, 1, 15) != 1; turn++) {
        check(work(1) == expected, "wrong result");
        raise_and_check(own[turn % 5]);
        if (!strcmp(mode, "churn") && pthread_create(&thread, NULL, pass_by, NULL) == 0)
            pthread_join(thread, NULL);
    }
    check(raised > 0, "no signal was raised");
    printf("harms %d\n", harms);
    fflush(stdout);
    _exit(0);
}
