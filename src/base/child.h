/* Our own child processes. */
#pragma once

#include <stdbool.h>
#include <sys/types.h>

#include "base/duration.h"

/* Reaps the child if it ends within `seconds`. `status` may be NULL. */
bool child_wait(pid_t pid, double seconds, int *status);

/* One of job control's, and so not SIGSTOP. */
bool is_stop_signal(int signal);
/* "SIGSEGV", or "signal 34". */
struct short_text signal_name(int signal);
