/* Has probes that fire only while their semaphores are raised. Prints "ready", and obeys each word
 * of its input: "turns" passes the probes four times, "show" prints the semaphores, and "fork" has
 * a child do both. */
#define _SDT_HAS_SEMAPHORES 1
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/sdt.h>
#include <sys/wait.h>

#include "work.h"

volatile unsigned short guarded_begin_semaphore __attribute__((section(".probes")));
volatile unsigned short guarded_end_semaphore __attribute__((section(".probes")));

KEEP void inside(void)
{
    usleep(30000);
    STAY_ON_STACK();
}

KEEP static void turns(void)
{
    for (int turn = 0; turn < 4; turn++) {
        if (guarded_begin_semaphore)
            DTRACE_PROBE1(guarded, begin, turn);
        inside();
        if (guarded_end_semaphore)
            DTRACE_PROBE(guarded, end);
    }
}

static void show(const char *who)
{
    dprintf(1, "%s %d %d\n", who, guarded_begin_semaphore, guarded_end_semaphore);
}

int main(void)
{
    int status = 0;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    dprintf(1, "ready\n");
    for (char word[20]; status == 0 && scanf("%19s", word) == 1;) {
        if (!strcmp(word, "turns"))
            turns();
        if (!strcmp(word, "show"))
            show("parent");
        if (!strcmp(word, "fork")) {
            if (fork() == 0)
                turns(), show("child"), _exit(0);
            wait(&status);
        }
    }
    return status != 0;
}
