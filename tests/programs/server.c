/* Serves three kinds of request, of which one is slow, and then saves. */
#include <string.h>

#include "work.h"

/* At -O0, the prologue of this one overwrites the register of its fourth argument. */
KEEP void handle(const char *path, char method, short flags, long size, char mode)
{
    usleep(strcmp(path, "/search") ? 2000 : 30000);
    __asm__ volatile("" : : "r"(method), "r"(flags), "r"(size), "r"(mode));
}

KEEP void save(void)
{
    burn(60);
    STAY_ON_STACK();
}

int main(void)
{
    static const char *const paths[] = {"/", "/search", "/about"};
    for (int i = 0; i < 18; i++)
        handle(paths[i % 3], 'G', 7, i, 'r');
    save();
}
