/* What /proc tells of a thread, and its memory. Neither stops it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/types.h>

struct thread_status {
    char name[64];
    char state; /* R running, S and D waiting, t stopped by a tracer, Z and X ended */
    double cpu_seconds, kernel_seconds; /* the second is a part of the first */
    uint64_t faults;
    int cpu;               /* where it last ran */
    bool is_dying;         /* it runs none of the program's code again, whatever its state */
    bool is_kernel_worker; /* as of io_uring: among the threads, but never in the program's code */
};

/* Reads the start of a file in the thread's folder as a string, and returns its length. */
size_t proc_read_thread_file(pid_t tid, const char *name, char *bytes, size_t size);

/* The numbered entries of a folder such as "task" or "fd". The caller frees the array. */
int *proc_numbers_in(pid_t pid, const char *folder, size_t *count);

pid_t *proc_all_processes(size_t *count);

/* A number from its status, such as that after "TracerPid"; 0 if there is none. */
uint64_t proc_status_number(pid_t tid, const char *key, int base);
/* Its ids after a key such as "NSpid", from our PID namespace to its own. Returns how many. */
enum { MOST_NAMESPACES = 33 };
size_t proc_namespace_ids(pid_t tid, const char *key, pid_t ids[MOST_NAMESPACES]);
/* A field of its stat, counted from the state. */
enum stat_field { STAT_START_TIME = 19, STAT_HEAP_START = 44 };
uint64_t proc_stat_number(pid_t tid, enum stat_field field);
bool proc_thread_status(pid_t tid, struct thread_status *status);
/* How often the thread has blocked or been stopped; 0 if it has gone. */
uint64_t proc_thread_blocks(pid_t tid);
/* Its seconds on a CPU, as of the scheduler's last look; 0 if the kernel does not count them. */
double proc_thread_run_time(pid_t tid);
struct scheduling {
    double running, ready; /* the second without a CPU, up to its last turn on one */
    uint64_t turns;
};
/* How often it has been given a CPU, or 0 if the kernel does not count. */
uint64_t proc_thread_turns(pid_t tid);
/* False also where the kernel does not tell. */
bool proc_thread_is_off_cpu(pid_t tid);
/* The first gives a descriptor for the second, or -1. */
int proc_open_scheduling(pid_t tid);
bool proc_read_scheduling(int file, struct scheduling *scheduling);
/* A thread's waits for a CPU over some time. */
struct queueing {
    double after_stops;
    double excess; /* of all, over what its work in that time usually brings; may be negative */
    double lost;   /* of the first, what has not been made up for */
    double ready_share; /* of the time that it has lately wanted a CPU, but for us; -1 if unknown */
    double waking;      /* after a resume, for an idle CPU: a virtual one can take milliseconds */
};
/* The number of the system call that the thread is blocked in, or -1. */
int proc_thread_syscall(pid_t tid);
struct thread_position {
    int syscall; /* or -1 */
    uint64_t arguments[6], sp, pc;
};
/* Fails unless the thread is blocked or stopped. */
bool proc_thread_position(pid_t tid, struct thread_position *position);

/* An entry of the auxiliary vector, such as AT_ENTRY, or 0. */
uint64_t proc_auxiliary(pid_t tid, unsigned word_size, uint64_t type);

/* Returns how many bytes could be read. */
size_t proc_read_memory(pid_t tid, uint64_t address, void *bytes, size_t size);
bool proc_read_words(pid_t tid, uint64_t address, unsigned word_size, uint64_t words[],
                     size_t count);
/* As the thread's own write would, this fails on a guard page. */
bool proc_write_words(pid_t tid, uint64_t address, unsigned word_size, const uint64_t words[],
                      size_t count);

struct memory_piece {
    uint64_t address;
    size_t size;
    void *bytes;
};
/* Reads them with few system calls, and lowers each size to what could be read. */
void proc_read_pieces(pid_t tid, struct memory_piece pieces[], size_t count);
/* A descriptor through which even code can be written, for as long as this program runs; or -1. */
int proc_open_memory(pid_t tid);
bool proc_forbids_reading(pid_t tid);

struct mapping {
    uint64_t start, end, offset, device, inode;
    bool readable, executable;
    const char *path; /* or "[stack]", or "" */
};
void proc_each_mapping(pid_t tid, void (*visit)(void *context, const struct mapping *mapping),
                       void *context);
