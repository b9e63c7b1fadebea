/* Starts a GDB as the user wants it, and ready to read values. */
#pragma once

#include "gdb/gdb.h"

struct gdb_settings {
    const char *path, **commands;
    size_t command_count;
    const char *debug_folders; /* joined by colons; or NULL */
    bool debuginfod;
};

struct gdb *gdb_start(const struct gdb_settings *settings, struct error *error);
