/* Turns decoded stacks into the profile's samples, each with its wait named and its blockers. */
#pragma once

#include "capture/wait_kind.h"
#include "record/options.h"
#include "record/stacks.h"

struct transcript {
    struct profile *profile;
    const struct record_options *options;
    struct decoder *decoder;
    struct variables variables;
};

/* Without frames. It points into the stack. */
struct sample transcript_sample_of(const struct transcript *transcript, const struct stack *stack);
/* Adds that, once for each of the stack's moments that has weight. */
void transcript_add(struct transcript *transcript, struct sample sample, const struct stack *stack,
                    enum sample_list list);
void transcript_deinit(struct transcript *transcript);
