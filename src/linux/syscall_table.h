/* The kernel's system calls, one row each: its numbers, what it waits on, and what a stop does to
 * it. GDB's own list of names can be old, or not installed. */
#pragma once

enum syscall_numbering { NUMBERING_X86_64, NUMBERING_I386, NUMBERING_COUNT };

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
    ON_CHILD,
    ON_FUTEX,
    NEVER_WAITS,
};

enum syscall_trait {
    SYSCALL_FAILS_ON_STOP = 1 << 0, /* with EINTR, although no handler ran */
    SYSCALL_HAS_TIMEOUT = 1 << 1,
    SYSCALL_RESTARTS_ANOTHER = 1 << 2,
    /* A stop can cut these two kinds short. */
    SYSCALL_SENDS = 1 << 3,
    SYSCALL_RECEIVES = 1 << 4,
    SYSCALL_ON_SOCKET = 1 << 5,
    SYSCALL_GATHERS = 1 << 6,
    SYSCALL_TIMEOUT_IN_MS = 1 << 7, /* and not in a struct timespec */
    SYSCALL_TIME64 = 1 << 8,        /* whose members are wider than a word */
    /* The first argument may be a socket with SO_RCVTIMEO, or with SO_SNDTIMEO. */
    SYSCALL_RECEIVE_TIMEOUT = 1 << 9,
    SYSCALL_SEND_TIMEOUT = 1 << 10,
    SYSCALL_FORKS = 1 << 11,
};

struct syscall_row {
    const char *name;
    short numbers[NUMBERING_COUNT];
    enum syscall_subject subject;
    unsigned traits;
    int timeout_argument, timeout_result; /* of a call that fails on a stop, and has a timeout */
};

/* Never NULL. The row of a call that is newer than the table has no name. */
const struct syscall_row *syscall_numbered(enum syscall_numbering numbering, int number);
/* -1 if there is no such call. */
int syscall_number_of(enum syscall_numbering numbering, const char *name);
