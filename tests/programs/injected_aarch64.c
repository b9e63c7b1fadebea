/* Has a SIGTRAP handler, which a tracer can learn only by a system call that it has a thread make.
 * That call must leave no trace. Prints "ready", and "ok" at the end.
 *
 * Usage: injected_aarch64 vectors|sleep   the first spins until SIGUSR1
 */
#include <err.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>

#include "work.h"

enum { SLEEP_SECONDS = 25, CALLS = 3 };
static volatile int is_told;

static void on_signal(int number)
{
    is_told = number;
}

KEEP void work(void)
{
    usleep(20000);
    STAY_ON_STACK();
}

/* Returns how many lanes of a full predicate have been lost. */
KEEP static long spin_with_a_predicate(void)
{
    long lost;
    __asm__ volatile(".arch_extension sve\n"
                     "ptrue p1.b; 1: ldr w9, [%1]; cbz w9, 1b\n"
                     "cntb %0; decp %0, p1.b"
                     : "=&r"(lost)
                     : "r"(&is_told)
                     : "x9", "memory");
    return lost;
}

int main(int count, char **arguments)
{
    signal(SIGTRAP, on_signal);
    signal(SIGUSR1, on_signal);
    puts("ready");
    fflush(stdout);
    double began = clock_ms(CLOCK_MONOTONIC);
    if (strcmp(arguments[count - 1], "vectors") == 0) {
        if (spin_with_a_predicate())
            errx(1, "a predicate has changed");
    } else if (nanosleep(&(struct timespec){SLEEP_SECONDS}, NULL) != 0 ||
               clock_ms(CLOCK_MONOTONIC) - began > (SLEEP_SECONDS + 4) * 1e3) {
        errx(1, "a sleep failed, or began anew");
    }
    for (int i = 0; i < CALLS; i++)
        work();
    puts("ok");
}
