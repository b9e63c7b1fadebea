/* Blocks, ignores and handles SIGTRAP around calls of work(), and checks that all stays as it was
 * set. Prints "ok". Usage: traps CASE [attached], where the second waits for a line before work()
 * and for another after it. */
#define _GNU_SOURCE
#include <err.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "work.h"

enum { CALLS = 200, THREADS = 3 };
static volatile sig_atomic_t caught;
static int is_attached;
static char *program;

KEEP void work(void)
{
    caught += 0;
}

static void await_line(const char *news)
{
    if (is_attached)
        puts(news), fflush(stdout), getchar();
}

static void count(int number)
{
    work();
    caught += number == SIGTRAP;
}

static void handle_with(void (*handler)(int), int flags)
{
    sigaction(SIGTRAP, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
}

static void expect_handler(void (*handler)(int), int flags)
{
    struct sigaction action;
    sigaction(SIGTRAP, NULL, &action);
    if (action.sa_handler != handler || (action.sa_flags & SA_RESTART) != flags)
        errx(1, "the action has changed");
}

static void mask(int how, int all, int trap)
{
    sigset_t set;
    (all ? sigfillset : sigemptyset)(&set);
    (trap ? sigaddset : sigdelset)(&set, SIGTRAP);
    pthread_sigmask(how, &set, NULL);
}

/* `is_blocked` is a truth value. */
static void *work_and_check(void *is_blocked)
{
    sigset_t set;
    for (int i = 0; i < CALLS; i++)
        work();
    pthread_sigmask(SIG_BLOCK, NULL, &set);
    if (sigismember(&set, SIGTRAP) != (is_blocked != NULL))
        errx(1, "the mask has changed");
    return NULL;
}

static void in_threads(void *is_blocked)
{
    pthread_t threads[THREADS];
    await_line("ready");
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work_and_check, is_blocked);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    await_line("done");
}

static void expect_caught(int times)
{
    if (caught != times)
        errx(1, "it was handled %d times, and not %d", caught, times);
}

static void blocked_alone(void)
{
    mask(SIG_BLOCK, 0, 1);
    in_threads("");
    work_and_check("");
}

static void all_others_blocked(void)
{
    mask(SIG_SETMASK, 1, 0);
    in_threads(NULL);
}

static void handled_and_blocked(void)
{
    for (int i = 0; i < 5000; i++) /* so that no following of its calls can tell */
        getppid();
    handle_with(count, SA_RESTART);
    mask(SIG_BLOCK, 1, 1);
    in_threads("");
    expect_handler(count, SA_RESTART);
    mask(SIG_SETMASK, 0, 0);
    raise(SIGTRAP);
    expect_caught(1);
}

static void pending(void)
{
    handle_with(count, 0);
    mask(SIG_BLOCK, 0, 1);
    raise(SIGTRAP);
    await_line("ready");
    work_and_check("");
    await_line("done");
    expect_caught(0);
    mask(SIG_UNBLOCK, 0, 1);
    expect_caught(1);
}

static void in_its_handler(void)
{
    handle_with(count, 0);
    await_line("ready");
    for (int i = 0; i < CALLS; i++)
        raise(SIGTRAP);
    await_line("done");
    expect_caught(CALLS);
    handle_with(count, SA_RESETHAND);
    raise(SIGTRAP);
    expect_handler(SIG_DFL, 0);
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

static void is_ignored(void)
{
    raise(SIGTRAP);
    exit(0);
}

static void ignored(void)
{
    pthread_t thread;
    pid_t child;
    int status;
    handle_with(SIG_IGN, 0);
    pthread_create(&thread, NULL, idle, NULL);
    in_threads(NULL);
    raise(SIGTRAP);
    if (fork() == 0)
        is_ignored();
    if (wait(&status) < 0 || status ||
        posix_spawn(&child, program, NULL, NULL, (char *[]){program, "is_ignored", NULL},
                    environ) ||
        wait(&status) < 0 || status)
        errx(1, "a child did not ignore it");
    expect_handler(SIG_IGN, 0);
}

/* A pause can come between our breakpoint in sigaction and the change that it told of. */
static void changes(void)
{
    for (int i = 1; i <= CALLS; i++) {
        signal(SIGTRAP, count);
        raise(SIGTRAP);
        if (caught != i || signal(SIGTRAP, SIG_IGN) != count || signal(SIGTRAP, SIG_DFL) != SIG_IGN)
            errx(1, "wrong at change %d", i);
        usleep(8000);
    }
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
    } cases[] = {CASE(blocked_alone),       CASE(all_others_blocked),
                 CASE(handled_and_blocked), CASE(pending),
                 CASE(in_its_handler),      CASE(ignored),
                 CASE(is_ignored),          CASE(changes)};
    program = argv[0];
    is_attached = argc > 2;
    for (size_t i = 0; argc > 1 && i < sizeof cases / sizeof *cases; i++)
        if (strcmp(argv[1], cases[i].name) == 0)
            return cases[i].run(), puts("ok") < 0;
    return 2;
}
