/* Starts threads, and has one of them exec the program anew, until standard input ends. */
#include <poll.h>
#include <pthread.h>
#include <unistd.h>

static char **command;

static void *wait_or_exec(void *is_last)
{
    while (!is_last)
        pause();
    if (poll(&(struct pollfd){STDIN_FILENO, POLLIN, 0}, 1, 0) != 0)
        _exit(0);
    execv(*command, command);
    _exit(1);
}

int main(int count, char **arguments)
{
    pthread_t thread;
    (void)count;
    command = arguments;
    for (long left = 40; left >= 0; left--)
        pthread_create(&thread, NULL, wait_or_exec, left ? NULL : &thread);
    pause();
}
