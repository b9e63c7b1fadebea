/* Ways for the test programs to spend time. */
#pragma once

#include <time.h>
#include <unistd.h>

#define KEEP __attribute__((noipa))

static inline double clock_ms(clockid_t clock)
{
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec * 1e3 + time.tv_nsec / 1e6;
}

/* CPU time, which a pause cannot shorten. */
KEEP static void burn(double ms)
{
    for (double end = clock_ms(CLOCK_THREAD_CPUTIME_ID) + ms;
         clock_ms(CLOCK_THREAD_CPUTIME_ID) < end;)
        for (volatile int i = 0; i < 5000; i = i + 1)
            ;
}

/* Keeps the call before it from becoming a tail call. */
#define STAY_ON_STACK() __asm__ volatile("")
