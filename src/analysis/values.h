/* Which values say something. */
#pragma once

#include "profile/profile.h"

/* The value without the address before a string or a reference. It points into `value`. */
const char *value_without_address(const char *value);

/* Optimised-out values, bare pointers, @entry twins, __func__ and the like. */
bool variable_is_noise(const struct frame *frame, const struct variable *variable);
