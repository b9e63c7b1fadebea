/* A GDB that reads frames and values out of snapshots. It has no hold on the program, so it is
 * simply replaced when it crashes or hangs. */
#pragma once

#include "capture/capture.h"

struct decoder;

/* Starts no GDB yet. The options must outlive it. */
struct decoder *decoder_create(const struct capture_options *options);
void decoder_destroy(struct decoder *decoder);

/* Completes the stack of a capture that has been unwound. It gets one frame at least. */
void decoder_read(struct decoder *decoder, struct capture *capture);

/* Gives a decoded or live stack's frames their instructions. */
void decoder_disassemble(struct decoder *decoder, struct capture *capture);

/* The caller frees it. */
char *decoder_demangle(struct decoder *decoder, const char *symbol);

/* From now on, for a user who will not wait. */
void decoder_skip_values(struct decoder *decoder);

struct decoder_losses {
    unsigned stacks, values; /* the samples that lack them */
    unsigned outer_values;   /* those whose outer frames were left without, to save time */
    const char *reason;
};
struct decoder_losses decoder_losses(const struct decoder *decoder);
