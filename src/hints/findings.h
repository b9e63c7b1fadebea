/* The hints that the samples give reason for. */
#pragma once

#include "analysis/selection.h"
#include "hints/prompts.h"

struct finding {
    const struct hint *hint;
    uint64_t seen;
    const char *evidence; /* the name that matched most often */
    bool has_kin;         /* others matched too */
    const char *target;   /* what over half of them waited on, or NULL */
    const char *relation; /* of the blockers that it was found in, or NULL */
};

/* Most seen first. The caller frees the array. */
struct finding *find_hints(const struct prompts *prompts, const struct selection *selection,
                           size_t *count);
