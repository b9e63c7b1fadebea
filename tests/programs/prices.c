/* The tutorial's contended lock. Four threads look prices up, and a fifth refreshes them while it
 * holds the lock. With the argument "fixed", it holds the lock only to swap the tables. */
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

enum { ITEMS = 200000, CLIENTS = 4, QUOTES = 150 };

static pthread_mutex_t price_lock = PTHREAD_MUTEX_INITIALIZER;
static int *prices, is_fixed;
static _Atomic long nanoseconds;
static _Atomic int sink;

static int compare(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

__attribute__((noipa)) int *load_prices(const char *supplier)
{
    int *fresh = malloc(ITEMS * sizeof *fresh);
    for (int i = 0; i < ITEMS; i++)
        fresh[i] = rand() % 100000;
    qsort(fresh, ITEMS, sizeof *fresh, compare);
    sink += *supplier;
    return fresh;
}

static void *refresh(void *unused)
{
    pthread_setname_np(pthread_self(), "refresher");
    for (;; usleep(20000)) {
        int *fresh = is_fixed ? load_prices("acme") : NULL;
        pthread_mutex_lock(&price_lock);
        free(prices);
        prices = fresh ? fresh : load_prices("acme");
        pthread_mutex_unlock(&price_lock);
    }
    return unused;
}

__attribute__((noipa)) int quote(int item)
{
    pthread_mutex_lock(&price_lock);
    int price = prices[item];
    pthread_mutex_unlock(&price_lock);
    usleep(500); /* stands for sending the answer */
    return price;
}

static long now(void)
{
    struct timespec t;
    clock_gettime(CLOCK_MONOTONIC, &t);
    return t.tv_sec * 1000000000L + t.tv_nsec;
}

static void *client(void *unused)
{
    for (int i = 0; i < QUOTES; i++, usleep(10000)) {
        long began = now();
        sink += quote(i);
        nanoseconds += now() - began;
    }
    return unused;
}

int main(int argc, char **argv)
{
    pthread_t refresher, clients[CLIENTS];
    is_fixed = argc > 1 && argv[1][0] == 'f';
    prices = load_prices("acme");
    pthread_create(&refresher, NULL, refresh, NULL);
    for (int i = 0; i < CLIENTS; i++)
        pthread_create(&clients[i], NULL, client, NULL);
    for (int i = 0; i < CLIENTS; i++)
        pthread_join(clients[i], NULL);
    printf("%.3f ms per call\n", nanoseconds / 1e6 / CLIENTS / QUOTES);
    return 0;
}
