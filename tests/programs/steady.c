/* Prints "ready", and calls work() until its input ends. It answers each line of input, and the
 * end, with the number of calls so far and the longest seconds of one turn since the last answer.
 * The line "later" begins phase 1, "hang" makes the next call hang, and "never" calls never().
 * After "rest" it makes no call until the next line.
 */
#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "work.h"

enum { EARLIER, LATER, HANGING };

static long calls;
static double longest_ms;

static void answer(void)
{
    dprintf(1, "%ld %.3f\n", calls, longest_ms / 1000);
    longest_ms = 0;
}

KEEP void never(void)
{
    STAY_ON_STACK();
}

KEEP void later(void)
{
    burn(3);
    STAY_ON_STACK();
}

KEEP void work(int phase)
{
    calls++;
    if (phase == HANGING)
        answer(), sleep(60), _exit(1);
    phase == LATER ? later() : burn(3);
    STAY_ON_STACK();
}

int main(void)
{
    int phase = EARLIER;
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    dprintf(1, "ready\n");
    for (double last = clock_ms(CLOCK_MONOTONIC);;) {
        work(phase);
        int is_asked = poll(&(struct pollfd){0, POLLIN}, 1, 2) == 1;
        double now = clock_ms(CLOCK_MONOTONIC);
        longest_ms = now - last > longest_ms ? now - last : longest_ms;
        last = now;
        if (!is_asked)
            continue;
        char line[20] = "";
        if (read(0, line, sizeof line - 1) <= 0)
            break;
        if (!strcmp(line, "never\n"))
            never();
        phase = !strcmp(line, "later\n") ? LATER : !strcmp(line, "hang\n") ? HANGING : phase;
        if (phase != HANGING)
            answer();
        if (!strcmp(line, "rest\n"))
            poll(&(struct pollfd){0, POLLIN}, 1, -1);
    }
    answer();
}
