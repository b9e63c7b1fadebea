/* What libFuzzer calls. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#include "base/escape.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
