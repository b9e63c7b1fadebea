/* The kernel's names for its system calls. GDB's own list can be old, or not installed. */
#pragma once

/* Calls with consecutive numbers. A run without names ends the list. */
struct syscall_run {
    int first;
    const char *names; /* each with a space after it */
};

extern const struct syscall_run x86_64_syscall_names[], i386_syscall_names[];

/* "syscall_N" for one that is newer than the list. The caller frees it. */
char *syscall_name(const struct syscall_run *runs, int number);
