/* Waits inside the C library. The system call wrappers of musl have no unwind tables. */
#include <stdio.h>
#include <unistd.h>

static volatile long sink;

__attribute__((noinline)) void wait_for_peer(void)
{
    usleep(27000);
    sink++;
}

__attribute__((noinline)) void work(void)
{
    for (long i = 0; i < 4000000; i++)
        sink += i;
    wait_for_peer();
    sink++;
}

int main(void)
{
    for (int i = 0; i < 10; i++)
        work();
    puts("ok");
}
