#include <signal.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "review/session.h"

static bool fits_on_screen(const char *text, size_t length)
{
    struct winsize size;
    size_t lines = 0;
    for (size_t i = 0; i < length; i++)
        lines += text[i] == '\n';
    return ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || !size.ws_row || lines < size.ws_row;
}

/* False if there is no pager to be had. */
static bool page(const char *text, size_t length)
{
    const char *pager = getenv("PAGER");
    AUTO_FREE char *command =
        xasprintf("LESS=\"${LESS-FRX}\"; export LESS; %s", pager ? pager : "less 2>/dev/null");
    fflush(stdout);
    FILE *pipe = pager && !*pager
                     ? NULL
                     : popen(command, "we"); /* NOLINT(cert-env33-c): PAGER is a command line */
    if (!pipe)
        return false;
    struct sigaction earlier;
    sigaction(SIGPIPE, &(struct sigaction){.sa_handler = SIG_IGN}, &earlier);
    fwrite(text, 1, length, pipe);
    int status = pclose(pipe);
    sigaction(SIGPIPE, &earlier, NULL);
    return !WIFEXITED(status) || WEXITSTATUS(status) < 126;
}

void print_or_page(const char *text, size_t length)
{
    if (fits_on_screen(text, length) || !page(text, length))
        fwrite(text, 1, length, stdout);
}
