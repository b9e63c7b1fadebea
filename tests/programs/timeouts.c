/* Waits on sockets to which nothing comes. Each wait must end with EAGAIN, neither early nor very
 * late. Prints "ok". Usage: timeouts ROUNDS */
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/time.h>

#include "work.h"

/* The kernel counts these timeouts in ticks. */
enum { TIMEOUT_MS = 80, TICK_MS = 10, LATE_MS = 2000 };

static void check(const char *call, long result, double began)
{
    int error = errno;
    double ms = clock_ms(CLOCK_MONOTONIC) - began;
    if (result != -1 || error != EAGAIN || ms < TIMEOUT_MS - TICK_MS || ms > LATE_MS)
        errx(1, "%s gave %ld, errno %d, after %.0f ms", call, result, error, ms);
}

KEEP void in_recv(int socket)
{
    double began = clock_ms(CLOCK_MONOTONIC);
    check("recv", recv(socket, &(char){0}, 1, 0), began);
}

KEEP void in_accept(int socket)
{
    double began = clock_ms(CLOCK_MONOTONIC);
    check("accept", accept(socket, NULL, NULL), began);
}

int main(int count, char **arguments)
{
    struct timeval timeout = {0, TIMEOUT_MS * 1000};
    struct sockaddr any_name = {AF_UNIX};
    int pair[2], listener = socket(AF_UNIX, SOCK_STREAM, 0);
    if (count != 2 || socketpair(AF_UNIX, SOCK_STREAM, 0, pair) ||
        bind(listener, &any_name, sizeof any_name.sa_family) || listen(listener, 1) ||
        setsockopt(pair[0], SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout) ||
        setsockopt(listener, SOL_SOCKET, SO_RCVTIMEO, &timeout, sizeof timeout))
        err(2, "no sockets");
    for (int round = 0; round < atoi(arguments[1]); round++) {
        in_recv(pair[0]);
        in_accept(listener);
    }
    puts("ok");
}
