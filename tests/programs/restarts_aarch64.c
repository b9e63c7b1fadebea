/* Checks what is particular to aarch64 in a system call that a stop breaks off. Prints "ok".
 *
 * Usage: restarts_aarch64 SECONDS [busy]   a busy one makes too many calls to be followed
 */
#include <err.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/epoll.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/timerfd.h>

#include "work.h"

enum { MARK = 0x7777, WAIT_MS = 15 };
static volatile sig_atomic_t alarms;
static int poller, ends[2], is_busy;

static void be_busy(void)
{
    for (int i = 0; i < 400 * is_busy; i++)
        getppid();
}

/* Compilers count on the kernel to keep every register but x0. */
KEEP static void sleep_and_keep_registers(void)
{
    struct timespec time = {0, WAIT_MS * 1000000};
    register long x0 __asm__("x0") = (long)&time, x1 __asm__("x1") = 0;
    register long x7 __asm__("x7") = MARK, x8 __asm__("x8") = SYS_nanosleep;
    double began = clock_ms(CLOCK_MONOTONIC);
    x0 = (long)&time, x1 = 0, x7 = MARK, x8 = SYS_nanosleep;
    __asm__ volatile("svc #0" : "+r"(x0), "+r"(x1), "+r"(x7), "+r"(x8) : : "memory");
    long result = x0, kept = x7, number = x8;
    if (result || kept != MARK || number != SYS_nanosleep ||
        clock_ms(CLOCK_MONOTONIC) < began + WAIT_MS)
        errx(1, "a sleep gave %ld, and left %#lx in x7 and %ld in x8", result, kept, number);
}

/* It leaves another descriptor in x0, which the return from it then takes for a first argument. */
static long on_alarm(void)
{
    alarms = alarms + 1;
    return ends[0];
}

KEEP static void wait_for_a_handler(void)
{
    struct epoll_event event;
    int before = alarms;
    setitimer(ITIMER_REAL, &(struct itimerval){{0, 4000}, {0, 4000}}, NULL);
    int result = epoll_wait(poller, &event, 1, 20000), reason = errno;
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    if (result != -1 || reason != EINTR || alarms == before)
        errx(1, "a wait for a signal gave %d, with errno %d", result, reason);
    if (epoll_wait(poller, &event, 1, WAIT_MS) != 0)
        err(1, "a wait for a timeout");
}

/* It spins just behind a call's instruction, with registers that look like a short write's. */
KEEP static void branch_around_a_call(void)
{
    static char bytes[64];
    char got[sizeof bytes];
    if (write(ends[1], bytes, 1) != 1)
        err(1, "write");
    __asm__ volatile("mov x0, #1; mov x1, %0; mov x2, #64; ldr w8, 3f; mov x3, #0x200000; b 1f\n"
                     "3: .word 64\n"
                     "svc #0; 1: subs x3, x3, #1; b.ne 1b"
                     :
                     : "r"(bytes)
                     : "x0", "x1", "x2", "x3", "x8", "cc", "memory");
    if (read(ends[0], got, sizeof got) != 1)
        errx(1, "something was written that the program did not write");
}

static void fill_pipe(int number)
{
    alarms = alarms + (write(ends[1], &number, 1) == 1);
}

/* syscall() makes both with one instruction, but only the second is to go on after a handler. */
KEEP static void restart_after_another_call(void)
{
    struct epoll_event event;
    struct sigaction before;
    char byte;
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = fill_pipe, .sa_flags = SA_RESTART},
              &before);
    int timer = timerfd_create(CLOCK_MONOTONIC, 0);
    timerfd_settime(timer, 0, &(struct itimerspec){.it_value = {0, WAIT_MS * 1000000}}, NULL);
    epoll_ctl(poller, EPOLL_CTL_ADD, timer, &(struct epoll_event){EPOLLIN});
    if (syscall(SYS_epoll_pwait, poller, &event, 1, -1, NULL, 8) != 1)
        err(1, "a wait without a timeout");
    close(timer);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 2000}}, NULL);
    if (syscall(SYS_read, ends[0], &byte, 1) != 1)
        err(1, "a read under SA_RESTART");
    sigaction(SIGALRM, &before, NULL);
}

KEEP void work(double seconds)
{
    for (double end = clock_ms(CLOCK_MONOTONIC) + seconds * 1e3; clock_ms(CLOCK_MONOTONIC) < end;) {
        be_busy();
        sleep_and_keep_registers();
        be_busy();
        wait_for_a_handler();
        be_busy();
        branch_around_a_call();
        be_busy();
        restart_after_another_call();
    }
}

int main(int count, char **arguments)
{
    is_busy = count > 2;
    poller = epoll_create1(0);
    if (count < 2 || pipe(ends) != 0)
        return 2;
    signal(SIGALRM, (sighandler_t)(void *)on_alarm);
    work(atof(arguments[1]));
    puts("ok");
}
