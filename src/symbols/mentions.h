/* Tells quickly that a file cannot have a place, so that GDB need not read each shell, tool and
 * library that a recording meets. Where it is in doubt, it says that the file may. */
#pragma once

#include "base/function_spec.h"
#include "symbols/code_file.h"

/* `debug_file` may be -1. */
bool file_may_have(const struct code_file *file, int debug_file, const struct function_spec *spec);

/* "add" from "shop::Cart<int>::add(double)"; "" for an operator. The caller frees it. */
char *last_identifier(const char *name);
