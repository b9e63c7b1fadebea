/* What /proc tells of a whole process. */
#pragma once

#include <stdint.h>
#include <sys/resource.h>
#include <sys/types.h>

#include "base/error.h"
#include "linux/arch.h"

/* Whether a signal is in one of the masks of /proc/PID/status, such as "SigPnd". */
bool process_has_signal(pid_t tid, const char *mask, int signal);

/* Whether seccomp judges its system calls; and whether by more rules than it does ours. */
bool thread_is_filtered(pid_t tid);
bool thread_has_own_filter(pid_t tid);

/* The caller frees the arrays. Threads that have ended, and the kernel's, are left out. */
pid_t *process_threads(pid_t pid, size_t *count);
pid_t *process_children(pid_t pid, size_t *count);
bool process_is_ancestor_or_self(pid_t pid);
/* Its first living thread, which is not the main one if that has exited; or 0. */
pid_t process_living_thread(pid_t pid);
/* That of an executable file, or of what a process runs. NULL if it is none that we know. */
const struct architecture *file_architecture(const char *path, bool *is_elf);
const struct architecture *process_architecture(pid_t pid);
/* By a signal, and not by a tracer. */
bool process_is_stopped(pid_t pid);

/* Since the process began. */
bool process_usage(pid_t pid, struct rusage *usage);
/* The start of its command line, which servers rewrite to say what they are doing. */
void process_title(pid_t tid, char *title, size_t size);
/* Ends with NULL; the caller frees the words and the array. */
char **process_command(pid_t pid);

/* 0 without Yama. */
int process_yama_scope(void);
/* Whether we have the capability for that. */
bool process_may_trace_all(void);
/* If it fails, the error gives the cause and the remedy. */
bool process_check_attachable(pid_t pid, struct error *error);
/* What to do if a child of ours cannot be traced. */
const char *process_launch_advice(pid_t pid);
/* Why the kernel refused to let us trace it, and the remedy. The caller frees it. */
char *process_explain_refusal(pid_t pid);

/* Whether the file is setuid or setgid, or has capabilities, which a traced exec may not grant. */
bool file_grants_privilege(const char *path);
