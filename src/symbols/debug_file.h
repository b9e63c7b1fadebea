/* Finds a module's separate debug file where GDB would: by its build id, or by the name it gives.
 */
#pragma once

#include "symbols/elf_file.h"

/* `folders` are joined by colons. Returns a descriptor, or -1. */
int debug_file_open(const struct elf_file *elf, const char *path, const char *folders);
/* The one that GDB has had from a debuginfod server. */
int debug_file_open_downloaded(const struct elf_file *elf);

/* Opens no device and waits for no pipe. Returns a descriptor, or -1. */
int open_regular_file(const char *path);
