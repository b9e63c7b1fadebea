/* Waits on one thing after another, each in a function of its own. Prints its TCP port. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/file.h>
#include <sys/select.h>
#include <sys/time.h>
#include <sys/un.h>
#include <sys/wait.h>

#include "work.h"

#define WAIT(name, call)                                                                           \
    KEEP static void name(void)                                                                    \
    {                                                                                              \
        setitimer(ITIMER_REAL, &(struct itimerval){.it_value.tv_usec = 70000}, NULL);              \
        result = (call);                                                                           \
    }

static int pipes[2], tcp, local, listener, event, epoll, locked;
static volatile long result;
static char byte;
static fd_set readable;
static pid_t child;

WAIT(on_pipe, read(pipes[0], &byte, 1))
WAIT(on_tcp, recv(tcp, &byte, 1, 0))
WAIT(on_unix, read(local, &byte, 1))
WAIT(on_lock, flock(locked, LOCK_EX))
WAIT(on_poll, poll((struct pollfd[]){{pipes[0], POLLIN}, {-1}, {tcp, POLLIN}}, 3, -1))
WAIT(on_select, select(FD_SETSIZE, &readable, NULL, NULL, NULL))
WAIT(on_epoll, epoll_wait(epoll, &(struct epoll_event){0}, 1, -1))
WAIT(on_accept, accept(listener, NULL, NULL))
WAIT(on_child, waitpid(child, NULL, 0))
WAIT(on_nothing, (burn(60), 0))

KEEP void all(void)
{
    on_pipe(), on_tcp(), on_unix(), on_lock(), on_poll(), on_select(), on_epoll(), on_accept(),
        on_child(), on_nothing();
}

static void wake(int signal)
{
    result = signal;
}

int main(void)
{
    struct sockaddr_in loopback = {AF_INET, 0, {htonl(INADDR_LOOPBACK)}};
    struct sockaddr_un path = {AF_UNIX, "server.sock"};
    int local_listener = socket(AF_UNIX, SOCK_STREAM, 0);
    listener = socket(AF_INET, SOCK_STREAM, 0), tcp = socket(AF_INET, SOCK_STREAM, 0);
    local = socket(AF_UNIX, SOCK_STREAM, 0), event = eventfd(0, 0), epoll = epoll_create1(0);
    unlink(path.sun_path);
    if (pipe(pipes) || bind(listener, (void *)&loopback, sizeof loopback) || listen(listener, 1) ||
        getsockname(listener, (void *)&loopback, &(socklen_t){sizeof loopback}) ||
        connect(tcp, (void *)&loopback, sizeof loopback) || accept(listener, NULL, NULL) < 0 ||
        bind(local_listener, (void *)&path, sizeof path) || listen(local_listener, 1) ||
        connect(local, (void *)&path, sizeof path) || flock(creat("a <lock>", 0600), LOCK_EX))
        return 1;
    locked = open("a <lock>", O_RDONLY);
    FD_SET(local, &readable);
    epoll_ctl(epoll, EPOLL_CTL_ADD, event, &(struct epoll_event){EPOLLIN});
    epoll_ctl(epoll, EPOLL_CTL_ADD, tcp, &(struct epoll_event){EPOLLIN});
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = wake}, NULL);
    if ((child = fork()) == 0)
        execlp("sleep", "sleep", "20", NULL);
    all();
    kill(child, SIGKILL);
    printf("%d\n", ntohs(loopback.sin_port));
}
