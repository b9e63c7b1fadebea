/* A second GDB, which reads frames and values out of copies. It has no hold on the program, so it
 * is simply replaced when it crashes or hangs. */
#pragma once

#include "capture/matcher.h"

struct decoder;

/* Starts no GDB yet. The options must outlive it. */
struct decoder *decoder_create(const struct capture_options *options);
void decoder_destroy(struct decoder *decoder);

/* 0 while there is no GDB. Unlike the rest, this may be called from any thread. */
pid_t decoder_pid(const struct decoder *decoder);

/* Looks for the function in scope on the copy's stack. */
struct match decoder_find_scope(struct decoder *decoder, const struct capture *capture);
/* Always gives one frame at least. */
void decoder_read(struct decoder *decoder, const struct capture *capture, struct gdb_stack *stack);

/* Gives a decoded or live stack's frames their instructions. */
void decoder_disassemble(struct decoder *decoder, struct capture *capture);

/* From now on, for a user who will not wait. */
void decoder_skip_values(struct decoder *decoder);

struct decoder_losses {
    unsigned stacks, values; /* the samples that lack them */
    const char *reason;
};
struct decoder_losses decoder_losses(const struct decoder *decoder);
