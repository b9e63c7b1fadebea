/* Calls work() three times, and then becomes the next program. Usage: widths [PROGRAM...] */
#include <stdio.h>

#include "work.h"

KEEP void work(int bits)
{
    burn(25);
    dprintf(1, "%d ", bits);
}

int main(int count, char **arguments)
{
    for (int i = 0; i < 3; i++)
        work(8 * sizeof(void *));
    return count > 1 && execv(arguments[1], arguments + 1);
}
