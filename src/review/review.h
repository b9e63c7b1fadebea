/* The interactive review. */
#pragma once

#include <stdio.h>

#include "analysis/narrowing.h"
#include "hints/prompts.h"

struct review_options {
    const char **commands; /* if there are any, they are run in place of a prompt */
    size_t command_count;
    FILE *input;
    const struct prompts *prompts;
    const char *path;  /* the one file that the profile came from, or NULL */
    bool after_report; /* the summary was just shown */
    /* Adds about so many samples to the profile. May be NULL. */
    bool (*more)(void *context, size_t samples, struct error *error);
    void *context;
};

/* In the order of the help. A heading has no name. */
void review_list_commands(void (*each)(const char *name, const char *arguments, const char *help));

/* Returns false if a command given in the options failed. */
bool review(struct profile *profile, struct narrowing *narrowing,
            const struct review_options *options);
