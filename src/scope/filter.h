/* Decides at once whether a stack is in scope: whether one of its frames lies in the code of a
 * sought function, or of an inlined copy of one. */
#pragma once

#include "capture/capture.h"
#include "symbols/finder.h"

struct filter_match {
    bool is_in_scope;
    size_t sought;
    uint64_t return_address; /* into the caller of the outermost such frame, or 0 */
    bool is_in_doubt;        /* the stack is cut, and what lies beyond points into that code */
    /* Of the outermost frame that is a call, and not an inlined copy: its caller's level in the
     * walk, or 0 if there is none, and whether the function has left it by a tail call. */
    size_t caller;
    bool has_left_frame, is_within_inlined;
};

struct filter;

/* For the captures of one layout. It copies what it needs of the places. */
struct filter *filter_create(const struct places *places);
void filter_destroy(struct filter *filter);

/* The capture must have been unwound. */
struct filter_match filter_test(const struct filter *filter, const struct capture *capture);
