/* Two threads that work for a third of the run, at either end, and spend the rest in one wait. */
#include <pthread.h>

#include "work.h"

static void work_until(double ms)
{
    while (clock_ms(CLOCK_MONOTONIC) < ms)
        burn(1);
}

KEEP static void *rest_last(void *unused)
{
    pause();
    return unused;
}

KEEP static void *early_shift(void *unused)
{
    work_until(clock_ms(CLOCK_MONOTONIC) + 130);
    return rest_last(unused);
}

KEEP static void rest_first(void)
{
    usleep(270000);
    STAY_ON_STACK();
}

int main(void)
{
    pthread_t thread;
    pthread_create(&thread, NULL, early_shift, NULL);
    rest_first();
    work_until(clock_ms(CLOCK_MONOTONIC) + 130);
}
