/* Names the static variable that an address lies in. */
#pragma once

#include "symbols/layout.h"

/* Zeroed, it has read no file yet. */
struct variables {
    struct map files;
    struct file_variables {
        struct static_variable {
            char *symbol;
            uint64_t address, size;
        } * items;
        size_t count;
    } * of_file;
    size_t file_count;
};

/* Its symbol is NULL if there is none, and its address is that in the process. */
struct static_variable variables_find(struct variables *variables, const struct layout *layout,
                                      uint64_t address);
void variables_deinit(struct variables *variables);
