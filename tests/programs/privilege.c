/* Without arguments, prints its effective user. Otherwise it runs COMMAND five times between calls
 * of work(), with or without a thread that calls work() meanwhile, and prints the number of calls.
 * Usage: privilege [alone|threads COMMAND] */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "work.h"

static atomic_int calls, is_over;

KEEP void work(void)
{
    calls++;
    burn(1);
    STAY_ON_STACK();
}

static void *work_meanwhile(void *unused)
{
    while (!is_over)
        work();
    return unused;
}

int main(int count, char **arguments)
{
    if (count < 3)
        return printf("user %d\n", (int)geteuid()) < 0;
    pthread_t thread;
    int has_thread = !strcmp(arguments[1], "threads");
    if (has_thread && pthread_create(&thread, NULL, work_meanwhile, NULL))
        return 2;
    for (int i = 0; i < 5; i++) {
        work();
        if (system(arguments[2]) != 0)
            return 1;
    }
    work();
    is_over = 1;
    if (has_thread)
        pthread_join(thread, NULL);
    printf("calls %d\n", calls);
}
