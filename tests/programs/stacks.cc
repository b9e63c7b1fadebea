/* Stands still in stacks that are hard to read back. Prints "ready" just before it does. */
#include <csignal>
#include <cstdio>
#include <functional>
#include <pthread.h>
#include <sys/prctl.h>
#include <thread>

#include "work.h"

struct Point {
    int x, y;
};

KEEP static void rest(const char *text, char bracket, Point where)
{
    Point corners[2] = {where, {3, 4}};
    int at = corners[1].x + bracket + *text;
    puts("ready");
    fflush(stdout);
    while (at)
        pause();
}

namespace
{
struct Walker {
    KEEP void operator()(int depth, void (*)(int)) const
    {
        if (depth)
            (*this)(depth - 1, nullptr);
        else
            rest("a \"quote\", b=1) at x.c:1", ')', {1, 2});
    }
};
} // namespace

static void on_signal(int)
{
    std::function<void()> call = [] { Walker()(2, nullptr); };
    call();
}

int main()
{
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    signal(SIGUSR1, on_signal);
    std::thread([] {
        pthread_setname_np(pthread_self(), "say \"hi\" (x)");
        raise(SIGUSR1);
    }).join();
}
