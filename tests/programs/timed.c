/* Times each call of work() from inside, and prints the mean in seconds. Usage: timed MS CALLS */
#include <stdio.h>
#include <stdlib.h>

#include "work.h"

KEEP double work(double ms)
{
    double began = clock_ms(CLOCK_MONOTONIC), spent;
    while ((spent = clock_ms(CLOCK_MONOTONIC) - began) < ms)
        ;
    return spent;
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    double ms = atof(arguments[1]), total = 0;
    int calls = atoi(arguments[2]);
    for (int i = 0; i < calls; i++)
        total += work(ms);
    printf("%.9f\n", total / calls / 1e3);
}
