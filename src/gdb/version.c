#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/child.h"
#include "base/text.h"
#include "gdb/gdb.h"
#include "gdb/spawn.h"

static const char remedy[] =
    "Install GDB (on Debian: apt install gdb), or name one with --gdb PATH.";

/* "GNU gdb (Debian 13.1-3) 13.1", or "GNU gdb (GDB) Red Hat Enterprise Linux 8.2-19.el8". */
static long major_version(const char *banner)
{
    int parentheses = 0;
    for (const char *at = banner; *at; at++) {
        parentheses += (*at == '(') - (*at == ')');
        if (!parentheses && *at == ' ' && isdigit((unsigned char)at[1]))
            return strtol(at, NULL, 10);
    }
    return 0;
}

static bool read_banner(const char *path, char *banner, size_t size)
{
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC), output = memfd_create("", MFD_CLOEXEC);
    pid_t pid =
        gdb_spawn((const char *[]){path, "--version", NULL}, (int[]){input, output, output}, false);
    int failure = errno;
    if (pid > 0 && !child_wait(pid, gdb_basic_deadline(), NULL)) {
        kill(-pid, SIGKILL);
        waitpid(pid, NULL, 0);
    }
    ssize_t length = pread(output, banner, size - 1, 0);
    banner[length > 0 ? length : 0] = '\0';
    close(input);
    close(output);
    errno = failure;
    return pid > 0;
}

bool gdb_check_version(const char *path, struct error *error)
{
    char output[1000];
    if (!read_banner(path, output, sizeof output))
        return fail(error, "cannot start GDB (%s): %s. %s", path, strerror(errno), remedy);
    char *found = strstr(output, "GNU gdb"), *banner = found ? found : output;
    banner[strcspn(banner, "\n")] = '\0';
    if (!found)
        return fail(error, "%s is not a working GDB: its --version says \"%s\". %s", path, banner,
                    remedy);
    if (major_version(banner) < GDB_OLDEST_VERSION)
        return fail(error,
                    "%s is too old (%s). Install GDB %d or later, or name one with --gdb PATH.",
                    path, banner, GDB_OLDEST_VERSION);
    return true;
}
