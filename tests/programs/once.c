/* A call that can be made only once: it frees its input, reads on in a file, and counts. With an
 * argument, a second thread is there. */
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "work.h"

static int calls, signals;

KEEP double consume(char *input, double factor)
{
    char next[5] = "";
    if (read(0, next, 4) < 0 || calls++ || strcmp(input, "input") != 0)
        abort();
    dprintf(1, "read %s times %g\n", next, factor);
    free(input);
    usleep(20000);
    return factor * 2;
}

KEEP void give_up(void)
{
    exit(0);
}

static void count_signal(int signal)
{
    signals += signal != 0;
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

int main(int count, char **arguments)
{
    if (count > 1 && arguments[1])
        pthread_create(&(pthread_t){0}, NULL, idle, NULL);
    signal(SIGCHLD, count_signal);
    double result = consume(strdup("input"), 1.5);
    printf("result %g, calls %d, signals %d, children %d\n", result, calls, signals,
           waitpid(-1, NULL, WNOHANG | __WALL) >= 0);
    give_up();
}
