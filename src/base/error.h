/* Failures that carry their message, and the one way that messages reach the user. */
#pragma once

#include <stdbool.h>

#include "base/alloc.h"

struct error {
    char *message;
};

#define AUTO_ERROR __attribute__((cleanup(error_deinit)))

/* Sets the message, which may quote the old one, and returns false. */
bool fail(struct error *error, const char *format, ...) PRINTF(2, 3);
void error_deinit(struct error *error);

/* Prints "midstride: " and a line on standard error, safe for a terminal. */
void complain(const char *format, ...) PRINTF(1, 2);
