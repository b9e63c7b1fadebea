/* Where a thread keeps a module's thread-local variables. */
#pragma once

#include "linux/arch.h"
#include "symbols/layout.h"

/* 0 if that is unknown, or the thread has yet to use them. A library's are found only with glibc.
 */
uint64_t thread_local_block(pid_t tid, uint64_t thread_pointer, const struct layout *layout,
                            const struct code_file *file);
