/* Values that live in x87, SSE and AVX registers. Usage: floats x87|double|sse|avx */
#include <immintrin.h>
#include <stdio.h>
#include <string.h>

static volatile long double wide_source = 1234.5L;
static volatile __m256d lanes_source = {1.5, 2.5, 3.5, 4.5};

__attribute__((noipa)) void in_x87(long turns)
{
    long double wide = wide_source;
    while (turns--)
        __asm__ volatile("" : "+t"(wide));
    wide_source = wide;
}

/* Which is where i386 keeps all of them. */
__attribute__((noipa)) void in_double(long turns)
{
    double plain = wide_source;
    while (turns--)
        __asm__ volatile("" : "+t"(plain));
    wide_source = plain;
}

__attribute__((noipa)) void in_sse(double argument, long turns)
{
    while (turns--)
        __asm__ volatile("" : "+x"(argument));
    wide_source = argument;
}

__attribute__((noipa)) void in_avx(long turns)
{
    __m256d lanes = lanes_source;
    while (turns--)
        __asm__ volatile("" : "+x"(lanes));
    lanes_source = lanes;
}

int main(int argc, char **argv)
{
    const long turns = 300000000;
    if (strcmp(argv[argc - 1], "x87") == 0)
        in_x87(turns);
    else if (strcmp(argv[argc - 1], "double") == 0)
        in_double(turns);
    else if (strcmp(argv[argc - 1], "sse") == 0)
        in_sse(1234.5, turns);
    else
        in_avx(turns);
    puts("ok");
}
