/* Marks a region in three ways that survive -O2: by probes, by functions, and by its lines. */
#include <stdio.h>
#include <sys/sdt.h>

#include "work.h"

__attribute__((noipa)) void sampling_begins(void)
{
}

__attribute__((noipa)) void sampling_ends(void)
{
}

KEEP void inside(void)
{
    usleep(30000);
    STAY_ON_STACK();
}

KEEP void outside(void)
{
    usleep(30000);
    STAY_ON_STACK();
}

int main(void)
{
    for (int turn = 0; turn < 4; turn++) {
        outside();
        DTRACE_PROBE1(region, begin, turn);
        sampling_begins();
        inside(); /* line 33 */
        sampling_ends();
        DTRACE_PROBE(region, end);
    }
    puts("done");
}
