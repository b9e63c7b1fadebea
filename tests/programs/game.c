/* Frames of 4 ms, every tenth of which also loads for 40 ms, after a warm-up. Other threads idle,
 * and one mixes. Usage: game IDLE_THREADS [mix] */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#include "work.h"

int score = 5;

KEEP void warm_up(void)
{
    usleep(200000);
    STAY_ON_STACK();
}

KEEP void load_texture(void)
{
    usleep(40000);
    STAY_ON_STACK();
}

KEEP void frame(int number)
{
    burn(4);
    if (number % 10 == 9)
        load_texture();
    STAY_ON_STACK();
}

KEEP static void *idle(void *unused)
{
    pthread_setname_np(pthread_self(), "idler");
    pause();
    return unused;
}

KEEP static void *mix(void *unused)
{
    pthread_setname_np(pthread_self(), "audio-mixer");
    for (;;) {
        burn(1);
        usleep(9000);
    }
    return unused;
}

int main(int count, char **arguments)
{
    pthread_t thread;
    for (int i = 0; i < atoi(arguments[1]); i++)
        pthread_create(&thread, NULL, idle, NULL);
    if (count > 2)
        pthread_create(&thread, NULL, mix, NULL);
    warm_up();
    for (int number = 0; number < 60; number++)
        frame(number);
    printf("score %d\n", score);
}
