/* Has its children do the work. Usage: family [undumpable] fork|spawn|swarm|daemon|serve|work
 * Prints "done" if each child ended as it should, and the parent heard of nothing else. */
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include "work.h"

enum { CHILDREN = 3, SWARM = 100 };

KEEP int job(void)
{
    usleep(60000);
    burn(20);
    return 7;
}

static int ended_well(pid_t child)
{
    int status;
    return waitpid(child, &status, WUNTRACED | WCONTINUED) == child && WIFEXITED(status) &&
           WEXITSTATUS(status) == 7;
}

static pid_t start(const char *how, char *program)
{
    pid_t child = -1;
    if (strcmp(how, "spawn") == 0)
        posix_spawn(&child, program, NULL, NULL, (char *[]){program, "work", NULL}, environ);
    else if ((child = fork()) == 0)
        _exit(job());
    return child;
}

static int swarm(void)
{
    int good = 1;
    for (int i = 0; i < SWARM; i++) {
        pid_t child = vfork();
        if (child == 0)
            _exit(7);
        good &= ended_well(child);
    }
    return good;
}

/* One worker stays, and one more comes for each line of input. */
static int serve(char *program)
{
    int good = 1;
    pid_t worker = fork();
    prctl(PR_SET_PTRACER, PR_SET_PTRACER_ANY);
    if (worker == 0)
        for (prctl(PR_SET_PDEATHSIG, SIGKILL);;)
            job();
    puts("ready");
    fflush(stdout);
    for (char line[20]; scanf("%19s", line) == 1; fflush(stdout)) {
        good &= ended_well(start(line, program));
        puts("served");
    }
    return good && waitpid(worker, NULL, WNOHANG | WUNTRACED) == 0;
}

int main(int count, char **arguments)
{
    const char *how = arguments[count - 1];
    int good = 1;
    if (count > 2 && strcmp(arguments[1], "undumpable") == 0)
        prctl(PR_SET_DUMPABLE, 0);
    if (strcmp(how, "work") == 0)
        return job();
    if (strcmp(how, "daemon") == 0) {
        good = daemon(1, 1) == 0 && job() == 7;
    } else if (strcmp(how, "swarm") == 0) {
        good = swarm();
    } else if (strcmp(how, "serve") == 0) {
        good = serve(*arguments);
    } else {
        pid_t children[CHILDREN];
        for (int i = 0; i < CHILDREN; i++)
            children[i] = start(how, *arguments);
        for (int i = 0; i < CHILDREN; i++)
            good &= ended_well(children[i]);
    }
    puts(good ? "done" : "harmed");
}
