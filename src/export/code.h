/* What other profilers' formats need to be told of a profile's code. */
#pragma once

#include "profile/profile.h"

/* Statics of one name in different files are different functions. */
struct function_table {
    const struct place **functions; /* a place in each */
    size_t count;
    size_t *of_place; /* by a place's number */
};

void function_table_init(struct function_table *table, const struct profile *profile);
void function_table_deinit(struct function_table *table);

/* Stands for a stack without frames. */
#define NO_FRAMES "[no frames]"
