/* A library. NAME makes two builds differ. */
#include "work.h"

KEEP static void NAME(const char *path)
{
    burn(150);
    __asm__ volatile("" : : "r"(path));
}

void plugin_work(const char *path)
{
    NAME(path);
    STAY_ON_STACK();
}
