/* Values in the heap, in a thread-local variable, and in a register that /proc does not show, while
 * the thread is in a long wait. Prints "ready". */
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>

#include "work.h"

_Thread_local int own = 42;

KEEP long work(const char *text, int poller)
{
    register long in_register = strlen(text) * 1000;
    for (int i = 0; i < 2; i++) {
        epoll_wait(poller, &(struct epoll_event){0}, 1, poller < 4 ? 60000 : 100);
        __asm__ volatile("" : "+b"(in_register));
    }
    return in_register + *text;
}

int main(int count, char **arguments)
{
    int poller = epoll_create1(0);
    puts("ready");
    fflush(stdout);
    return work(strdup("on the heap"), count > 1 ? dup2(poller, 9) : poller) < 0 || !*arguments;
}
