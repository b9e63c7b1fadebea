/* Waits that are easily laid at the wrong door. Usage: blame CASE */
#define _GNU_SOURCE
#include <fcntl.h>
#include <linux/io_uring.h>
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include "work.h"

static char bytes[1 << 16];

KEEP static void polling(void)
{
    int ends[2];
    if (pipe2(ends, O_NONBLOCK) != 0)
        exit(2);
    for (double end = clock_ms(CLOCK_MONOTONIC) + 300; clock_ms(CLOCK_MONOTONIC) < end;)
        if (read(ends[0], bytes, 1) > 0 || poll(&(struct pollfd){ends[0], POLLIN, 0}, 1, 0) > 0)
            exit(1);
}

static pid_t start(const char *name, int ms, const char *next)
{
    pid_t child = fork();
    if (child)
        return child;
    prctl(PR_SET_NAME, name);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    usleep(ms * 1000);
    execlp(next, next, "0.3", NULL);
    _exit(0);
}

KEEP static void becoming(void)
{
    waitpid(start("before", 30, "sleep"), NULL, 0);
}

KEEP static void any_child(void)
{
    start("oldest", 60000, "true");
    start("youngest", 300, "");
    wait(NULL);
}

static void *drain_late(void *socket)
{
    usleep(300000);
    while (read((int)(long)socket, bytes, sizeof bytes) > 0)
        ;
    return NULL;
}

KEEP static void splicing(void)
{
    int pipe_ends[2], sockets[2];
    if (pipe(pipe_ends) || socketpair(AF_UNIX, SOCK_STREAM, 0, sockets))
        exit(2);
    pthread_create(&(pthread_t){0}, NULL, drain_late, (void *)(long)sockets[1]);
    while (send(sockets[0], bytes, sizeof bytes, MSG_DONTWAIT) > 0)
        ;
    if (write(pipe_ends[1], bytes, 100) < 0 || splice(pipe_ends[0], 0, sockets[0], 0, 100, 0) < 0)
        exit(1);
}

static void *sleep_once(void *unused)
{
    sleep(1);
    return unused;
}

static void sleepers(void)
{
    static pthread_t threads[1000];
    for (size_t i = 0; i < sizeof threads / sizeof *threads; i++)
        pthread_create(&threads[i], NULL, sleep_once, NULL);
    for (size_t i = 0; i < sizeof threads / sizeof *threads; i++)
        pthread_join(threads[i], NULL);
}

/* The kernel polls this ring in a thread of its own, which it puts among the program's. */
static void ring(void)
{
    struct io_uring_params layout = {.flags = IORING_SETUP_SQPOLL, .sq_thread_idle = 60000};
    puts(syscall(SYS_io_uring_setup, 1, &layout) < 0 ? "missing" : "ready");
    fflush(stdout);
    for (int i = 0; i < 6000; i++)
        usleep(10000);
}

int main(int argc, char **argv)
{
#define CASE(name)                                                                                 \
    {                                                                                              \
#name, name                                                                                \
    }
    static const struct {
        const char *name;
        void (*run)(void);
    } cases[] = {CASE(polling),  CASE(becoming), CASE(any_child),
                 CASE(splicing), CASE(sleepers), CASE(ring)};
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++)
        if (strcmp(argv[1], cases[i].name) == 0)
            return cases[i].run(), 0;
    return 2;
}
