/* Two functions with the same body, which the linker can fold into one. */
#include <stdio.h>
#include <unistd.h>

static volatile int sink;

__attribute__((noinline)) void load_order(int wait)
{
    usleep(wait);
    sink++;
}

__attribute__((noinline)) void save_order(int wait)
{
    usleep(wait);
    sink++;
}

int main(void)
{
    for (int i = 0; i < 40; i++)
        load_order(2000);
    for (int i = 0; i < 10; i++)
        save_order(3000);
    puts("ok");
}
