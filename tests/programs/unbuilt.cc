/* A std::map that is not yet constructed lies over stale pointers that form a cycle. */
#include <cstdio>
#include <map>
#include <unistd.h>

/* Leaves the stack full of pointers to the stack, each leading to more of the same. */
static void dirty_the_stack()
{
    void *volatile words[256];
    for (auto &word : words)
        word = (void *)&words[0];
}

void work()
{
    usleep(100000);
    std::map<int, int> totals;
    totals[1] = 2;
}

int main()
{
    for (int i = 0; i < 4; i++) {
        dirty_the_stack();
        work();
    }
    puts("ok");
}
