/* Functions whose code is not under their own symbol: GCC's clones, and an ifunc. Each is called 40
 * times. Usage: clones scale|flush|memset */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static volatile int dirty = 1, total;

__attribute__((noinline)) static void scale(int turn, int step)
{
    for (int i = 0; i < 5; i++) {
        usleep(step);
        total += turn;
    }
}

/* The test is inlined into each caller, and the rest becomes flush.part.0. */
static void flush(int turn)
{
    if (__builtin_expect(!dirty, 1))
        return;
    for (int i = 0; i < 5; i++) {
        usleep(1000);
        if (total < 0)
            printf("%d %d %d\n", turn, i, total), printf("%d %d %d\n", total, i, turn);
        total += turn;
    }
}

int main(int argc, char **argv)
{
    size_t size = (size_t)argc << 24;
    char *volatile block = malloc(size);
    for (int turn = 0; turn < 20; turn++) {
        if (!strcmp(argv[argc - 1], "scale"))
            scale(turn, 1000), scale(turn + 1, 1000);
        else if (!strcmp(argv[argc - 1], "flush"))
            flush(turn), flush(turn + 1);
        else
            memset(block, turn, size), memset(block, turn + 1, size);
    }
    puts("ok");
}
