/* Hand-written code whose unwind table never gives a caller (x86-64), in 15 calls. */
#include <stdio.h>

static volatile long sink;

__asm__(".text\n.globl count_down\n.type count_down, @function\n"
        "count_down: .cfi_startproc\n.cfi_same_value rip\n"
        "1: dec %rdi\njnz 1b\nret\n"
        ".cfi_endproc\n.size count_down, . - count_down\n");
void count_down(long turns);

__attribute__((noipa)) void work(void)
{
    count_down(20000000);
    sink++;
}

int main(void)
{
    for (int i = 0; i < 15; i++)
        work();
    puts("ok");
}
