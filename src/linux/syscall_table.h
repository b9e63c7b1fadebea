/* The kernel's system calls, one row each: its numbers, what it waits on, and what a stop does to
 * it. GDB's own list of names can be old, or not installed. */
#pragma once

enum syscall_numbering { NUMBERING_X86_64, NUMBERING_I386, NUMBERING_AARCH64, NUMBERING_COUNT };

enum syscall_subject {
    ON_UNKNOWN,
    ON_TRANSFER, /* a descriptor, a buffer and a size */
    ON_DESCRIPTOR,
    ON_PATH,
    ON_PATH_AT,
    ON_ADDRESS,
    ON_POLL_SET,
    ON_SELECT_SET,
    ON_EPOLL_SET,
    ON_COPY, /* from one descriptor to another */
    ON_CHILD,
    ON_CHILD_BY_TYPE,
    ON_FUTEX,
    ON_CLOCK,
    NEVER_WAITS,
};

/* A thread that sleeps in a call with neither of the first two traits is never interrupted. Most
 * such calls do not sleep at all, or only where a driver or a file system decides the outcome. */
enum syscall_trait {
    SYSCALL_RESUMES = 1 << 0,        /* the kernel goes on with it after a stop */
    SYSCALL_FAILS_ON_STOP = 1 << 1,  /* with EINTR, although no handler ran; we restart it */
    SYSCALL_ENDS_EARLY = 1 << 2,     /* after a part of its work, and nothing can do the rest */
    SYSCALL_KEEPS_DEADLINE = 1 << 3, /* by resuming as restart_syscall */
    SYSCALL_RESTARTS_ANOTHER = 1 << 4,
    SYSCALL_HAS_TIMEOUT = 1 << 5,
    SYSCALL_TIMEOUT_IN_MS = 1 << 6, /* and not in a struct timespec */
    SYSCALL_TIME64 = 1 << 7,        /* whose members are wider than a word */
    /* The first argument may be a socket with SO_RCVTIMEO, or with SO_SNDTIMEO. */
    SYSCALL_RECEIVES = 1 << 8,
    SYSCALL_SENDS = 1 << 9,
    SYSCALL_ON_SOCKET = 1 << 10,
    SYSCALL_FORKS = 1 << 11,
};

/* How the arguments describe work of which a stop can leave a rest, which we have the thread do. */
enum syscall_transfer {
    TRANSFER_NONE,
    TRANSFER_BUFFER,
    TRANSFER_VECTOR,
    TRANSFER_MESSAGE,
    TRANSFER_MESSAGES,
    TRANSFER_RANDOM,
    TRANSFER_FILE,
    TRANSFER_RANGE,
    TRANSFER_RING,
};

struct syscall_row {
    const char *name;
    short numbers[NUMBERING_COUNT];
    enum syscall_subject subject;
    unsigned traits;
    int timeout_argument, timeout_result; /* of a call that we may restart */
    enum syscall_transfer transfer;
};

/* Never NULL. The row of a call that is newer than the table has no name. */
const struct syscall_row *syscall_numbered(enum syscall_numbering numbering, int number);
/* -1 if there is no such call. */
int syscall_number_of(enum syscall_numbering numbering, const char *name);
