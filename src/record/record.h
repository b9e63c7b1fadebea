/* Runs a program, samples it, and fills a profile. */
#pragma once

#include "base/error.h"
#include "profile/profile.h"
#include "record/options.h"

struct record_result {
    int status;             /* as `midstride run` exits */
    bool died_of_interrupt; /* the program did, of a SIGINT that we got too */
    bool failed;            /* so the status is ours, and not the program's */
    unsigned saves;         /* by --save-every */
    pid_t first_pid;        /* 0 if the program never ran, and there is no profile */
    size_t warnings_told; /* this many of the profile's, at its start, were printed as they arose */
};

struct record_hooks {
    /* In a process of its own, for --save-every. */
    void (*save_so_far)(void *context, pid_t first_pid, bool is_first);
    /* If there is a profile, while signals still cannot end us. */
    void (*finish)(void *context, const struct record_result *result);
    void *context;
};

/* Sets the error if it failed. */
struct record_result record(const struct record_options *options, struct profile *profile,
                            const struct record_hooks *hooks, struct error *error);
