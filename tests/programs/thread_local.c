/* Thread N is named local-N, and works with 100 + N in a thread-local variable of the program,
 * 200 + N in one of a library, and 300 + N in errno. With -DLIBRARY, this is that library. */
#ifdef LIBRARY

__thread int before_it = 1, of_library = 2;

void set_in_library(int value)
{
    of_library = value;
}

#else

#include <errno.h>
#include <pthread.h>

#include "work.h"

__thread int of_program = 3;

void set_in_library(int value);

KEEP void work(void)
{
    burn(200);
    STAY_ON_STACK();
}

static void *worker(void *number)
{
    int n = (long)number;
    pthread_setname_np(pthread_self(), n == 1 ? "local-1" : "local-2");
    of_program = 100 + n;
    set_in_library(200 + n);
    errno = 300 + n;
    work();
    return NULL;
}

int main(void)
{
    pthread_t threads[2];
    for (long i = 0; i < 2; i++)
        pthread_create(&threads[i], NULL, worker, (void *)(i + 1));
    for (int i = 0; i < 2; i++)
        pthread_join(threads[i], NULL);
}

#endif
