/* Numbers that must be the whole of a string. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

/* Decimal, or hexadecimal after 0x; no sign. */
bool parse_unsigned(const char *text, uint64_t most, uint64_t *number);
/* Finite and not negative. */
bool parse_real(const char *text, double *number);
