/* Programs that are hard to sample. Usage: hard CASE */
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

#include "work.h"

KEEP static void descend(int depth)
{
    depth ? descend(depth - 1) : burn(300);
    STAY_ON_STACK();
}

KEEP static void smash(void)
{
    void **frame = __builtin_frame_address(0), *saved[2] = {frame[0], frame[1]};
    frame[0] = frame, frame[1] = (void *)0x4141414141;
    burn(300);
    frame[0] = saved[0], frame[1] = saved[1];
}

/* dec %rdi; jnz .-3; ret */
KEEP static void run_generated_code(void)
{
    void *code =
        mmap(NULL, 4096, PROT_READ | PROT_WRITE | PROT_EXEC, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    ((void (*)(long))memcpy(code, "\x48\xff\xcf\x75\xfb\xc3", 6))(600000000);
}

static void *idle(void *unused)
{
    pause();
    return unused;
}

static void *outlive_main(void *unused)
{
    burn(300);
    puts("done");
    exit(0);
    return unused;
}

/* Each SIGCHLD, although ignored, interrupts a traced thread's wait. */
static void wait_among_dying_children(void)
{
    for (int i = 1; i <= 30; i++)
        if (fork() == 0)
            _exit(usleep(i * 40000));
    double began = clock_ms(CLOCK_MONOTONIC);
    if (epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 200) != 0 ||
        clock_ms(CLOCK_MONOTONIC) > began + 1000)
        exit(1);
    while (wait(NULL) > 0)
        ;
}

static volatile sig_atomic_t was_handled;

static void handle(int signal)
{
    was_handled = signal;
}

/* Only the signal that has a handler may end the wait. */
static void wait_for_sigusr2(void)
{
    signal(SIGUSR2, handle);
    if (epoll_wait(epoll_create1(0), &(struct epoll_event){0}, 1, 30000) == 0 || !was_handled)
        exit(1);
}

KEEP static void burn_among_alarms(void)
{
    signal(SIGALRM, handle);
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 700}, {0, 700}}, NULL);
    burn(700);
    STAY_ON_STACK();
}

static int interruptions;

/* SIGCHLD is blocked, because it can wake this thread and yet go to another (docs/safety.md). */
static void *count_interruptions(void *unused)
{
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGCHLD);
    pthread_sigmask(SIG_BLOCK, &blocked, NULL);
    for (int epoll = epoll_create1(0);; interruptions++)
        epoll_wait(epoll, &(struct epoll_event){0}, 1, -1);
    return unused;
}

/* Not system(): it blocks SIGCHLD, which then interrupts other threads, traced or not. */
static void spawn_beside_a_wait(void)
{
    pid_t child;
    pthread_create(&(pthread_t){0}, NULL, count_interruptions, NULL);
    for (int i = 0; i < 40; i++)
        if (posix_spawnp(&child, "sleep", NULL, NULL, (char *[]){"sleep", "0.01", NULL}, environ) ||
            wait(NULL) != child)
            exit(1);
    printf("%d interruptions\n", interruptions);
}

KEEP void work(const char *name, const char *self)
{
    pthread_t thread;
    if (!strcmp(name, "deep"))
        descend(100000);
    if (!strcmp(name, "corrupt"))
        smash();
    if (!strcmp(name, "generated"))
        run_generated_code();
    static char block[1 << 20];
    if (!strcmp(name, "writes") && write(1, block, sizeof block) != sizeof block)
        exit(1);
    if (!strcmp(name, "ignores"))
        wait_for_sigusr2();
    if (!strcmp(name, "spawns"))
        spawn_beside_a_wait();
    if (!strcmp(name, "alarms"))
        burn_among_alarms();
    if (!strcmp(name, "sigchld"))
        wait_among_dying_children();
    for (int i = 0; !strcmp(name, "threads") && i < 1000; i++)
        pthread_create(&thread, NULL, idle, NULL);
    for (int i = 0; !strcmp(name, "system") && i < 20; i++)
        if (system("exit 3") != 3 << 8)
            exit(1);
    if (!strcmp(name, "main-exits") && pthread_create(&thread, NULL, outlive_main, NULL) == 0)
        pthread_exit(NULL);
    if (!strcmp(name, "main-leaves") && pthread_create(&thread, NULL, idle, NULL) == 0)
        pthread_exit(NULL);
    burn(60);
    if (!strcmp(name, "exec"))
        execl(self, self, "nothing", NULL);
}

int main(int count, char **arguments)
{
    work(arguments[count - 1], arguments[0]);
    puts("done");
}
