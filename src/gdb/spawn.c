#include "gdb/spawn.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/duration.h"
#include "base/text.h"

static bool is_meant_for_the_program(const char *variable)
{
    static const char *const prefixes[] = {"PYTHON", "GUILE",    "LD_",           "MALLOC_",
                                           "LC_",    "LANGUAGE", "GLIBC_TUNABLES"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (starts_with(variable, prefixes[i]))
            return true;
    return false;
}

static const char **own_environment(bool may_download)
{
    const char **variables = NULL;
    size_t count = 0;
    for (char **variable = environ; *variable; variable++)
        if (!is_meant_for_the_program(*variable) &&
            (may_download || !starts_with(*variable, "DEBUGINFOD_")))
            *APPEND(variables, count) = *variable;
    *APPEND(variables, count) = "LC_ALL=C.UTF-8";
    APPEND(variables, count);
    return variables;
}

pid_t gdb_spawn(const char *const arguments[], const int streams[3], bool may_download)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int i = 0; i < 3; i++)
        posix_spawn_file_actions_adddup2(&actions, streams[i], i);
    posix_spawn_file_actions_addclosefrom_np(&actions, 3);

    posix_spawnattr_t attributes;
    sigset_t none, all;
    sigemptyset(&none);
    sigfillset(&all);
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setsigdefault(&attributes, &all);
    posix_spawnattr_setflags(&attributes,
                             POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

    AUTO_FREE const char **environment = own_environment(may_download);
    pid_t pid;
    int failure = posix_spawnp(&pid, arguments[0], &actions, &attributes, (char *const *)arguments,
                               (char *const *)environment);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    if (failure) {
        errno = failure;
        return -1;
    }
    prlimit(pid, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL);
    return pid;
}

double gdb_basic_deadline(void)
{
    const char *setting = getenv("MIDSTRIDE_GDB_TIMEOUT");
    double seconds;
    return setting && duration_parse(setting, &seconds) && seconds > 0 ? seconds : 10;
}
