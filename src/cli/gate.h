/* --fail-above PATTERN=PERCENT */
#pragma once

#include "analysis/selection.h"
#include "cli/options.h"

enum { STATUS_ABOVE_LIMIT = 1, STATUS_NO_SAMPLES = 3 };

struct gates {
    struct gate {
        char *pattern;
        double percent;
    } * items;
    size_t count;
};

/* Deinit them even after a failure. */
bool gates_init(struct gates *gates, const struct strings *options, struct error *error);
void gates_deinit(struct gates *gates);

/* Says on standard error what fails, and returns the exit status. */
int gates_check(const struct gates *gates, const struct selection *selection);
