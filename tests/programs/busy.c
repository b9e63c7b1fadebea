/* Hot calls with rare slow ones, in several shapes.
 *
 * Usage: busy CASE SECONDS
 * Prints, as JSON, its calls, how many were slow, and the time that those took.
 *   countdown  count_down(n) runs its argument down to 0; a slow call has 30, and the others 1
 *   kinds      pick(kind): one call in ten has kind 7 and is in seventh(), and the rest in others()
 *   probes     a region between two probes, the first of which has the request's name
 *   recursion  descend() is slow at the bottom of five calls of itself
 *   tail       answer() takes 2 ms in parse(), and each tenth call 20 ms more in reload()
 *   stuck      answer() stays in reload() for all the time */
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/sdt.h>
#include <time.h>
#include <unistd.h>

#define NOINLINE __attribute__((noinline))

static volatile unsigned long sink;

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static void spin(double seconds)
{
    for (double end = now() + seconds; now() < end;)
        for (int i = 0; i < 200; i++)
            sink++;
}

NOINLINE void count_down(int n)
{
    for (double step = n > 1 ? 1e-3 : 5e-6; n > 0; n--)
        spin(step);
}

NOINLINE void seventh(void)
{
    spin(100e-6);
}

NOINLINE void others(void)
{
    spin(20e-6);
}

NOINLINE void pick(int kind)
{
    bool is_seventh = kind == 7;
    kind = is_seventh ? 0 : 7;
    (is_seventh ? seventh : others)();
    sink += kind;
}

NOINLINE void parse(void)
{
    spin(2e-3);
}

NOINLINE void reload(double seconds)
{
    usleep((useconds_t)(seconds * 1e6));
}

NOINLINE void answer(const char *query, double extra)
{
    parse();
    if (extra)
        reload(extra); /* the extra time */
    sink += *query;
}

NOINLINE void descend(int depth, bool is_slow)
{
    if (depth)
        descend(depth - 1, is_slow);
    else
        spin(is_slow ? 0.03 : 5e-6);
    spin(is_slow && depth == 5 ? 0.01 : 0);
}

NOINLINE void between_probes(const char *name, bool is_slow)
{
    DTRACE_PROBE1(busy, begin, name);
    spin(10e-6);
    if (is_slow)
        reload(0.03);
    DTRACE_PROBE(busy, end);
}

int main(int count, char **arguments)
{
    if (count != 3)
        return 2;
    const char *shape = arguments[1];
    double seconds = atof(arguments[2]), start = now(), next_slow = start + 0.3, slow_seconds = 0;
    long calls = 0, slow_calls = 0;
    unsigned seed = 1;
    for (double began = start; began < start + seconds; began = now()) {
        bool is_slow = strcmp(shape, "tail") == 0 ? calls % 10 == 9 : began > next_slow;
        char query[40];
        snprintf(query, sizeof query, is_slow ? "report %ld" : "get %ld", calls++);
        if (strcmp(shape, "countdown") == 0)
            count_down(is_slow ? 30 : 1);
        else if (strcmp(shape, "kinds") == 0)
            pick(rand_r(&seed) % 10);
        else if (strcmp(shape, "probes") == 0)
            between_probes(query, is_slow);
        else if (strcmp(shape, "recursion") == 0)
            descend(5, is_slow);
        else
            answer(query, strcmp(shape, "stuck") == 0 ? seconds : is_slow * 0.02);
        if (is_slow) {
            slow_calls++;
            slow_seconds += now() - began;
            next_slow = now() + 0.02 + rand_r(&seed) % 40 / 1e3;
        }
    }
    printf("{\"calls\": %ld, \"slow_calls\": %ld, \"slow_seconds\": %f}\n", calls, slow_calls,
           slow_seconds);
    return 0;
}
