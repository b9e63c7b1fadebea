/* GDB gives code the name of the nearest symbol before it, if that has no size. In a stripped file,
 * this may be a routine in assembly that has long since ended. */
#pragma once

#include "symbols/code_file.h"

/* Whether `name` is such a symbol, and the address, which is the file's own, no part of it. */
bool is_misnamed_by_sizeless_symbol(struct code_file *file, const char *name, uint64_t address);
