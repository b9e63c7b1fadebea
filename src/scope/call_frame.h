/* Finds where a call that was not seen to begin will end. */
#pragma once

#include "scope/calls.h"
#include "scope/filter.h"

/* For a function, by what the filter has found on a stack. The thread must still be held. */
struct call_frame call_frame_of(const struct followed_thread *thread, const struct capture *capture,
                                const struct filter_match *match);
/* For a region. Zeroed unless each end is one address, with no semaphore. */
struct region_ends region_ends_among(const struct places *places);
