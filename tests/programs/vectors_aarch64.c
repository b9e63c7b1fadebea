/* Spins in a function without a frame, with its values in floating-point registers. */
#include "work.h"

KEEP static void spin(double wide, float narrow, long turns)
{
    while (turns--)
        __asm__ volatile("" : "+w"(wide), "+w"(narrow));
}

int main(void)
{
    for (double end = clock_ms(CLOCK_MONOTONIC) + 500; clock_ms(CLOCK_MONOTONIC) < end;)
        spin(1234.5, 0.25f, 5000000);
}
