/* Finds the sampled functions whose code has several names, as when the linker has folded functions
 * that are alike into one. Nothing can then tell whose call a sample is of. */
#pragma once

#include "capture/decoder.h"

/* Zeroed, it is empty. */
struct folding {
    struct map frames; /* a file and an address in it, which number `weights` */
    size_t *weights, count;
};

/* For a capture whose stack has been read. */
void folding_add(struct folding *folding, const struct capture *capture, size_t frames_in_scope,
                 unsigned weight);
/* "a and b", for the most sampled such code, if that has `least_weight`; else NULL. The caller
 * frees it. */
char *folding_describe(const struct folding *folding, struct decoder *decoder, size_t least_weight);
void folding_deinit(struct folding *folding);
