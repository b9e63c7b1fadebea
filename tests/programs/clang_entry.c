/* A real function whose first statement is an inlined call, in 30 calls. */
#include <stdio.h>
#include <unistd.h>

static volatile long sink;

static void add_up(long count)
{
    for (long i = 0; i < count; i++)
        sink += i;
}

__attribute__((noinline)) void work(int id)
{
    add_up(2000000);
    usleep(4000);
    sink += id;
}

int main(void)
{
    for (int i = 0; i < 30; i++)
        work(i);
    puts("ok");
}
