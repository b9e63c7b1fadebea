/* Names for what another process has open. They leave out inode numbers and passing ports, so that
 * they are the same from run to run. Each adds to `text`. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

#include "base/text.h"

void describe_descriptor(struct text *text, pid_t pid, pid_t tid, int descriptor);
/* Where a socket is being connected to, by the address in the process's memory. */
void describe_destination(struct text *text, pid_t pid, pid_t tid, int descriptor, uint64_t address,
                          size_t size);
/* A `child` that is not positive means any. */
void describe_child(struct text *text, pid_t tid, pid_t child);

/* A copy of the process's own descriptor (Linux 5.6 and later), or -1. The caller closes it. */
int borrow_descriptor(pid_t pid, int descriptor);

/* In seconds; infinite if the descriptor is no socket, or has none. */
double socket_timeout(pid_t pid, int descriptor, bool receives);

/* Where the process stands in each of its regular files, but for its output and error streams. The
 * caller frees the array. */
struct file_offset {
    int descriptor;
    off_t offset;
};
struct file_offset *file_offsets_save(pid_t pid, size_t *count);
void file_offsets_restore(pid_t pid, const struct file_offset *offsets, size_t count);

/* The first hundred or so, in the order of their numbers. */
void each_epoll_member(pid_t tid, int epoll, void (*visit)(void *context, int descriptor),
                       void *context);
