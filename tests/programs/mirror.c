/* Shows how it was started, or ends as it is told. Usage: mirror MODE [ARG...] */
#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>

#include "work.h"

static volatile sig_atomic_t signals;

static void count_signal(int signal)
{
    signals = signals + (signal != 0);
}

KEEP void work(double ms)
{
    burn(ms);
    STAY_ON_STACK();
}

KEEP void never(void)
{
    puts("never");
}

static void describe(char **arguments)
{
    for (char **word = arguments; *word; word++)
        printf("argument [%s]\n", *word);
    for (char **variable = environ; *variable; variable++)
        printf("variable [%s]\n", *variable);
    for (int descriptor = 0; descriptor < 64; descriptor++)
        if (fcntl(descriptor, F_GETFD) >= 0)
            printf("descriptor %d terminal %d\n", descriptor, isatty(descriptor));
    char line[256];
    for (FILE *status = fopen("/proc/self/status", "r"); fgets(line, sizeof line, status);)
        if (!strncmp(line, "SigBlk", 6) || !strncmp(line, "SigIgn", 6) ||
            !strncmp(line, "Cpus_allowed:", 13))
            fputs(line, stdout);
    printf("policy %d\n", sched_getscheduler(0));
    while (fgets(line, sizeof line, stdin))
        printf("input %s", line);
}

static void await_signals(void)
{
    signal(SIGINT, count_signal);
    signal(SIGTERM, count_signal);
    signal(SIGHUP, count_signal);
    work(50);
    puts("ready");
    fflush(stdout);
    for (int i = 0; i < 2000 && !signals; i++)
        work(10);
    work(200);
    printf("signals %d\n", signals);
}

int main(int count, char **arguments)
{
    const char *mode = count > 1 ? arguments[1] : "";
    if (!strcmp(mode, "signals"))
        await_signals();
    work(!strcmp(mode, "work") ? atof(arguments[2]) : 100);
    if (!strcmp(mode, "describe"))
        describe(arguments);
    if (!strcmp(mode, "crash"))
        *(volatile int *)0 = 1;
    if (!strcmp(mode, "trap")) {
        signal(SIGTRAP, count_signal);
        raise(SIGTRAP);
        printf("signals %d\n", signals);
    }
    if (!strcmp(mode, "epoll"))
        printf("epoll_wait %d\n", epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 300));
    if (!strcmp(mode, "cache") && access("cache", F_OK) != 0) {
        work(1000);
        creat("cache", 0600);
    }
    return !strcmp(mode, "exit") ? atoi(arguments[2]) : 0;
}
