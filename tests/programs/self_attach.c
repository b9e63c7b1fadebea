/* A program that starts midstride on itself, for the part of its run that matters. */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>

#include "work.h"

/* Returns once the sampling has begun. pclose() of the result waits for the profile. */
static FILE *sample_myself(const char *options)
{
    char line[512];
    snprintf(line, sizeof line, "exec midstride attach %s %d 2>&1", options, getpid());
    prctl(PR_SET_PTRACER, getpid()); /* under Yama: our descendants may attach */
    FILE *report = popen(line, "r");
    while (report && fgets(line, sizeof line, report) && !strstr(line, "attached."))
        fputs(line, stderr);
    return report;
}

KEEP void work(void)
{
    burn(50);
    STAY_ON_STACK();
}

int main(int count, char **arguments)
{
    FILE *report = sample_myself(arguments[count - 1]);
    for (int i = 0; i < 3; i++)
        work();
    for (int byte; (byte = fgetc(report)) != EOF;)
        putchar(byte);
    return pclose(report) != 0;
}
