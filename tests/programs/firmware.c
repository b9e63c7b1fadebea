/* A multiboot kernel for QEMU, which spends three quarters of its time in one function. */
__asm__(".text\n.align 4\n.long 0x1badb002, 0, -0x1badb002\n"
        ".globl _start\n_start: mov $0x200000, %esp\nxor %ebp, %ebp\ncall main");

static void count_to(int end)
{
    for (volatile int i = 0; i < end; i = i + 1)
        ;
}

void filter_signal(int taps)
{
    count_to(taps);
}

void blink(void)
{
    count_to(1000);
}

int main(void)
{
    for (;;) {
        filter_signal(3000);
        blink();
    }
}
