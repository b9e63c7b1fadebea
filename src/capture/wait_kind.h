/* What a futex is a part of, by the frames that wait on it, and the name of that variable. */
#pragma once

#include "capture/decoder.h"
#include "linux/awaited.h"
#include "symbols/variables.h"

/* For a capture that has been unwound. */
enum futex_caller futex_caller_of(const struct capture *capture);

/* These two are for one that has been decoded. The first gives "mutex" or the like, or NULL. */
const char *wait_kind_of(const struct capture *capture, const struct awaited *awaited);
/* "lock", "table+0x40" or an address. The caller frees it. */
char *wait_variable_of(const struct capture *capture, const struct awaited *awaited,
                       struct variables *variables, struct decoder *decoder);
