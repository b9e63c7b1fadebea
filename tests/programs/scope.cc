/* Every way into and out of a function. Usage: scope CASE
 * Time in scope is spent under inside(), and the rest under outside(). */
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string>

#include "work.h"

enum { CALLS = 8, MS = 15, THREADS = 4 };

KEEP void inside(double ms)
{
    burn(ms);
    STAY_ON_STACK();
}

/* Its buffer leaves the dead frames below it as they were. */
KEEP void outside()
{
    volatile char untouched[8192];
    burn(MS);
    untouched[0] = 0;
}

KEEP void recursion(int depth)
{
    if (depth == 0)
        inside(MS / 2.0);
    else
        recursion(depth - 1);
    if (depth == 200)
        inside(MS / 2.0);
    STAY_ON_STACK();
}

KEEP void tail_call(int)
{
    inside(MS);
}

KEEP void loop_first(int turns)
{
    do
        inside(MS / 200.0);
    while (--turns);
}

KEEP void throws(int)
{
    try {
        throw 1;
    } catch (int) {
        inside(MS);
    }
    throw 2;
}

static jmp_buf landing;

KEEP void jumps(int)
{
    jmp_buf near;
    if (!setjmp(near))
        longjmp(near, 1);
    inside(MS);
    longjmp(landing, 1);
}

static void *unseen_landing[5];

KEEP void jumps_unseen(int)
{
    inside(MS);
    __builtin_longjmp(unseen_landing, 1);
}

KEEP void jumps_far(int)
{
    inside(MS);
    __builtin_longjmp(unseen_landing, 1);
}

KEEP void exits_thread(int)
{
    inside(MS);
    pthread_exit(nullptr);
}

static void handler(int)
{
    inside(MS);
    STAY_ON_STACK();
}

KEEP void other_stack(int)
{
    raise(SIGUSR1);
    STAY_ON_STACK();
}

KEEP void threads(int)
{
    inside(MS);
    STAY_ON_STACK();
}

static inline __attribute__((always_inline)) void inlined()
{
    inside(MS);
    STAY_ON_STACK();
}

KEEP void instant(int)
{
    STAY_ON_STACK();
}

static void (*chosen)(int);

KEEP static void call_from_afar()
{
    volatile char distance[1024];
    chosen(200);
    distance[0] = 0;
}

static void *one_call(void *)
{
    call_from_afar();
    return nullptr;
}

KEEP static void call_and_land()
{
    if (chosen == jumps_unseen) {
        if (!__builtin_setjmp(unseen_landing))
            chosen(0);
        else
            outside();
        STAY_ON_STACK();
    } else if (chosen == jumps_far) {
        if (!__builtin_setjmp(unseen_landing))
            call_from_afar();
    } else if (chosen == jumps) {
        if (!setjmp(landing))
            call_from_afar();
    } else {
        try {
            call_from_afar();
        } catch (int) {
        }
    }
}

static void *all_calls(void *)
{
    for (int i = 0; i < CALLS; i++) {
        pthread_t thread;
        if (!chosen)
            inlined();
        else if (chosen != exits_thread)
            call_and_land();
        else if (pthread_create(&thread, nullptr, one_call, nullptr) == 0)
            pthread_join(thread, nullptr);
        outside();
    }
    return nullptr;
}

int main(int, char **arguments)
{
#define CASE(function) chosen = arguments[1] == std::string(#function) ? function : chosen
    CASE(recursion), CASE(tail_call), CASE(loop_first), CASE(throws), CASE(jumps),
        CASE(jumps_unseen);
    CASE(exits_thread), CASE(other_stack), CASE(threads), CASE(instant), CASE(jumps_far);

    stack_t stack = {malloc(1 << 16), 0, 1 << 16};
    struct sigaction action = {};
    action.sa_handler = handler;
    action.sa_flags = SA_ONSTACK;
    sigaltstack(&stack, nullptr);
    sigaction(SIGUSR1, &action, nullptr);

    pthread_t others[THREADS];
    int count = chosen == threads ? THREADS - 1 : 0;
    for (int i = 0; i < count; i++)
        pthread_create(&others[i], nullptr, all_calls, nullptr);
    all_calls(nullptr);
    for (int i = 0; i < count; i++)
        pthread_join(others[i], nullptr);
    puts("done");
}
