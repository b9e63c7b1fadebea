/* The interactive review. */
#pragma once

#include "analysis/selection.h"

struct review_options {
    const char **commands; /* if there are any, they are run in place of a prompt */
    size_t command_count;
    bool after_report; /* the summary was just shown */
};

/* Takes over the selection. Returns false if a command given in the options failed. */
bool review(struct selection *selection, const struct review_options *options);
