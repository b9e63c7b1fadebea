#include "linux/cgroup.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"

/* Version 2 counts microseconds, and version 1 nanoseconds. Negative if it has no such count. */
static double read_throttled(const char *path)
{
    FILE *file = fopen(path, "re");
    double seconds = -1;
    for (char line[128]; file && fgets(line, sizeof line, file);)
        if (starts_with(line, "throttled_usec ") || starts_with(line, "throttled_time "))
            seconds = strtod(strchr(line, ' '), NULL) / (strstr(line, "usec") ? 1e6 : 1e9);
    if (file)
        fclose(file);
    return seconds;
}

/* The quota may be that of any group above. */
static void add_with_ancestors(struct throttle *throttle, const char *mount, char *group)
{
    for (char *slash = group; slash;) {
        AUTO_FREE char *path = xasprintf("%s%s/cpu.stat", mount, group);
        double seconds = read_throttled(path);
        if (seconds >= 0)
            *APPEND(throttle->groups, throttle->count) =
                (struct throttled_group){xstrdup(path), seconds};
        if ((slash = strrchr(group, '/')))
            *slash = '\0';
    }
}

/* A line is "ID:CONTROLLERS:PATH", and has no controllers under version 2. */
void throttle_init(struct throttle *throttle, const char *memberships, const char *root)
{
    AUTO_FREE char *lines = xstrdup(memberships);
    *throttle = (struct throttle){0};
    for (char *rest = lines, *line; (line = strsep(&rest, "\n"));) {
        strsep(&line, ":");
        const char *controllers = strsep(&line, ":");
        AUTO_FREE char *listed = line ? xasprintf(",%s,", controllers) : NULL;
        AUTO_FREE char *mount = line ? xasprintf("%s/%s", root, controllers) : NULL;
        if (line && (!*controllers || strstr(listed, ",cpu,")))
            add_with_ancestors(throttle, mount, line);
    }
}

double throttle_seconds(const struct throttle *throttle)
{
    double most = 0;
    for (size_t i = 0; i < throttle->count; i++)
        most = fmax(most, read_throttled(throttle->groups[i].path) - throttle->groups[i].seconds);
    return most;
}

void throttle_deinit(struct throttle *throttle)
{
    while (throttle->count)
        free(throttle->groups[--throttle->count].path);
    free(throttle->groups);
    *throttle = (struct throttle){0};
}
