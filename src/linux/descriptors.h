/* What another process has open. The names leave out inode numbers and passing ports, so that they
 * are the same from run to run; each is added to `text`. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/text.h"

void describe_descriptor(struct text *text, pid_t pid, pid_t tid, int descriptor);
/* Where a socket is being connected to, by the address in the process's memory. */
void describe_destination(struct text *text, pid_t pid, pid_t tid, int descriptor, uint64_t address,
                          size_t size);
/* The end that holds up a copy, or both if neither does. */
void describe_copy(struct text *text, pid_t pid, pid_t tid, int input, int output);

struct open_file {
    mode_t type;    /* 0 for an eventfd and its kin */
    bool is_memory; /* such as /dev/zero and /dev/urandom */
    int64_t position;
    bool never_blocks;
};
bool open_file_read(struct open_file *file, pid_t tid, int descriptor);

/* A copy of it (Linux 5.6 and later), for the caller to close; or -1. */
int descriptor_borrow(pid_t tid, int descriptor);

/* These three need pidfd_getfd (Linux 5.6), and without it answer as for another kind of file. */

/* In seconds; infinite if the descriptor is no socket, or has none. */
double socket_timeout(pid_t tid, int descriptor, bool receives);
/* The bytes for which a read waits, or 0 if it is no stream or no raw terminal. */
unsigned socket_low_water(pid_t tid, int descriptor);
unsigned terminal_low_water(pid_t tid, int descriptor);

/* The first hundred or so, in the order of their numbers. */
void each_epoll_member(pid_t tid, int epoll, void (*visit)(void *context, int descriptor),
                       void *context);
