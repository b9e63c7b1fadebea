/* Turns the options of `run` and `attach` into those of a recording, and checks that they agree. */
#pragma once

#include "cli/options.h"
#include "record/record.h"

#define SHORTEST_INTERVAL 100e-6

struct plan {
    struct record_options options;
    char *debug_index, *debug_folders;
};

/* Deinit it even after a failure. */
bool plan_init(struct plan *plan, const struct settings *settings, struct error *error);
void plan_deinit(struct plan *plan);
