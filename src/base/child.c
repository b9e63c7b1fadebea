#include "base/child.h"

#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

bool child_wait(pid_t pid, double seconds, int *status)
{
    for (double end = monotonic_now() + seconds; waitpid(pid, status, WNOHANG) == 0; usleep(1000))
        if (monotonic_now() > end)
            return false;
    return true;
}

bool is_stop_signal(int signal)
{
    return signal == SIGTSTP || signal == SIGTTIN || signal == SIGTTOU;
}

struct short_text signal_name(int signal)
{
    struct short_text name;
    if (sigabbrev_np(signal))
        snprintf(name.text, sizeof name.text, "SIG%s", sigabbrev_np(signal));
    else
        snprintf(name.text, sizeof name.text, "signal %d", signal);
    return name;
}
