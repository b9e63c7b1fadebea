/* A file that is written whole or not at all. Devices and pipes are just written to. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "base/error.h"

struct output_file {
    FILE *stream;
    char *path, *temporary;
};

/* Finds out, without changing anything, whether `path` can be written. */
bool output_file_check(const char *path, struct error *error);

/* `mode` is before the umask. After success, call output_file_commit. */
bool output_file_open(struct output_file *file, const char *path, mode_t mode, struct error *error);
/* Closes the stream and puts the file in place. With `keep_old`, the one there becomes PATH.old. */
bool output_file_commit(struct output_file *file, bool keep_old, struct error *error);
