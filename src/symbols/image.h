/* Rebuilds a module's file from a process's memory, for when the file itself is gone or out of
 * reach. The image has the code, the dynamic symbols and the unwind tables. */
#pragma once

#include <stdint.h>
#include <sys/types.h>

/* `header` is where the start of the file is mapped, and `debug_folders` are searched for the
 * build id. Returns a descriptor, or -1. */
int image_from_memory(pid_t tid, uint64_t header, const char *debug_folders);

/* For the vDSO, which is in memory whole. */
int image_of_range(pid_t tid, uint64_t start, uint64_t end);
