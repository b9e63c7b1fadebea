/* Refuses, before the run, the commands and expressions that plainly mean to change the program.
 * The stub would refuse them too, but a GDB that controls a remote program has no such guard. */
#pragma once

#include <stdbool.h>

/* Whether the command's first word is one that would run or change the program. */
bool command_has_effect(const char *command);
/* NULL if an expression is safe, or else the part of it that could change the program. */
const char *expression_side_effect(const char *expression);
