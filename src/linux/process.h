/* What /proc tells of a whole process. */
#pragma once

#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "base/error.h"

/* A number from /proc/PID/status, such as that after "TracerPid"; 0 if there is none. */
uint64_t process_status_number(pid_t tid, const char *key, int base);
/* Whether a signal is in one of the masks there, such as "SigPnd". */
bool process_has_signal(pid_t tid, const char *mask, int signal);

/* The caller frees the array. Threads that have ended are left out. */
pid_t *process_threads(pid_t pid, size_t *count);
/* Its first living thread, which is not the main one if that has exited; or 0. */
pid_t process_living_thread(pid_t pid);
/* By a signal, and not by a tracer. */
bool process_is_stopped(pid_t pid);

/* Since the process began. */
bool process_usage(pid_t pid, struct rusage *usage);
/* Ends with NULL; the caller frees the words and the array. */
char **process_command(pid_t pid);

/* If it fails, the error gives the cause and the remedy. */
bool process_check_attachable(pid_t pid, struct error *error);
/* Why the kernel refused to let us trace it, and the remedy. The caller frees it. */
char *process_explain_refusal(pid_t pid);

/* Puts back the bytes that a debugger's breakpoints replaced, by comparing the code with its files.
 */
void process_remove_breakpoints(pid_t pid);
