/* What /proc tells of a thread, and its memory. Neither stops it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct thread_status {
    char name[64];
    char state; /* R running, S and D waiting, t stopped by a tracer, Z and X ended */
    double cpu_seconds;
    int cpu;       /* where it last ran */
    bool is_dying; /* it runs none of the program's code again, whatever its state */
};

/* Reads the start of a file in the thread's folder as a string, and returns its length. */
size_t proc_read_thread_file(pid_t tid, const char *name, char *bytes, size_t size);

/* The numbered entries of a folder such as "task" or "fd". The caller frees the array. */
int *proc_numbers_in(pid_t pid, const char *folder, size_t *count);

/* A number from its status, such as that after "TracerPid"; 0 if there is none. */
uint64_t proc_status_number(pid_t tid, const char *key, int base);
bool proc_thread_status(pid_t tid, struct thread_status *status);
bool proc_thread_is_in_tracing_stop(pid_t tid);
/* How often the thread has blocked or been stopped; 0 if it has gone. */
uint64_t proc_thread_blocks(pid_t tid);
/* Exact for a thread that is not running; 0 if the kernel does not say. */
double proc_thread_run_seconds(pid_t tid);
/* Only for a thread that is blocked. */
bool proc_thread_position(pid_t tid, uint64_t *sp, uint64_t *pc);

/* An entry of the auxiliary vector, such as AT_ENTRY, or 0. */
uint64_t proc_auxiliary(pid_t tid, unsigned word_size, uint64_t type);

/* Returns how many bytes could be read. */
size_t proc_read_memory(pid_t tid, uint64_t address, void *bytes, size_t size);
bool proc_read_words(pid_t tid, uint64_t address, unsigned word_size, uint64_t words[],
                     size_t count);

struct mapping {
    uint64_t start, end, offset, inode;
    bool executable;
    const char *path; /* or "[stack]", or "" */
};
/* The very file that is mapped, also if it was deleted or is in a container; or -1. */
int proc_open_mapped_file(pid_t tid, const struct mapping *mapping);
void proc_each_mapping(pid_t tid, void (*visit)(void *context, const struct mapping *mapping),
                       void *context);
