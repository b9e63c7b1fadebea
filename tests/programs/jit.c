/* Half of work() is spent in code that is generated at run time, without unwind tables.
 * The program names that code in /tmp/perf-PID.map, and removes the map after its work. */
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __aarch64__
static const unsigned code[] = {
    0xa9be7bfd, /* stp x29, x30, [sp, #-32]! */
    0xaa0003fd, /* mov x29, x0: no frame pointer */
    0xaa0003fe, /* mov x30, x0: and no return address in its register */
    0xf10007bd, /* 1: subs x29, x29, #1 */
    0x54ffffe1, /* b.ne 1b */
    0xa8c27bfd, /* ldp x29, x30, [sp], #32 */
    0xd65f03c0, /* ret */
};
#else
static const unsigned char code[] = {
    0x55,                         /* push %rbp */
    0x68, 0x11, 0x11, 0x11, 0x11, /* push $0x11111111: data, where a return address might be */
    0x68, 0x22, 0x22, 0x22, 0x22, /* push $0x22222222 */
    0x48, 0x89, 0xfd,             /* mov %rdi, %rbp: no frame pointer either */
    0x48, 0xff, 0xcd,             /* 1: dec %rbp */
    0x75, 0xfb,                   /* jnz 1b */
    0x58, 0x58, 0x5d,             /* pop %rax; pop %rax; pop %rbp */
    0xc3,                         /* ret */
};
#endif

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void compiled_loop(long turns)
{
    for (volatile long i = 0; i < turns; i++) {
    }
}

void work(void (*generated_loop)(long))
{
    for (double end = now() + 0.1; now() < end;)
        generated_loop(1000000);
    for (double end = now() + 0.1; now() < end;)
        compiled_loop(200000);
}

int main(void)
{
    void *place = NULL;
#ifdef BETWEEN_SEGMENTS /* which the linker has been told to put far apart */
    extern char etext;
    place = &etext + 0x10000;
#endif
    void *page = mmap(place, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (place && (unsigned long)((char *)place - (char *)page) >= 4096)
        return 1;
    memcpy(page, code, sizeof code);
    __builtin___clear_cache(page, (char *)page + sizeof code);
    mprotect(page, 4096, PROT_READ | PROT_EXEC);

    char path[64];
    snprintf(path, sizeof path, "/tmp/perf-%d.map", getpid());
    FILE *map = fopen(path, "w");
    fprintf(map, "%lx %zx jitted_loop\n", (unsigned long)page, sizeof code);
    fclose(map);

    for (int i = 0; i < 2; i++)
        work((void (*)(long))page);
    unlink(path);
    puts("ok");
}
