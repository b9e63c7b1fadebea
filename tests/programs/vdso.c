/* Reads the clock for 0.3 s and makes no system call meanwhile, so most of its time is in the vdso.
 */
#include "work.h"

KEEP void spin(void)
{
    for (double end = clock_ms(CLOCK_MONOTONIC) + 300; clock_ms(CLOCK_MONOTONIC) < end;)
        ;
}

int main(void)
{
    spin();
}
