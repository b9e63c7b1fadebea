/* Runs a program, samples it, and fills a profile. */
#pragma once

#include "base/error.h"
#include "capture/capture.h"
#include "profile/profile.h"

enum scope_choice { CHOOSE_AUTO, CHOOSE_BREAKPOINT, CHOOSE_FILTER };

enum {
    DEFAULT_SAMPLES = 100,
    MOST_AUTOMATIC_RUNS = 1000,
    MOST_LABELS = 20000,
    MOST_PROCESSES = 200,
    STATUS_OUR_FAILURE = 125
};

/* Times of 0 are not set. */
struct record_options {
    char **command;
    const pid_t *pids; /* if there are any, we attach, and the command only names them */
    size_t pid_count;
    const char *remote, *sysroot; /* with a stub, we attach too, and the command is the program */
    bool all_stop, children;
    uint64_t calls, repeats;
    const char **functions; /* as typed; the capture options have them parsed, and their count */
    const char *thread, *condition, *label, *prepare;
    enum scope_choice scope;
    size_t samples; /* 0 keeps all */
    double interval, duration, delay, slower_than, save_every;
    unsigned runs;
    size_t enough; /* if set, no further run starts once there are so many samples */
    bool keep_going, quiet;
    uint64_t seed;
    struct capture_options capture;
};

bool is_attaching(const struct record_options *options);
/* The name of one such option that was given, or NULL. */
const char *option_that_needs_calls(const struct record_options *options);

struct record_result {
    int status;  /* as `midstride run` exits */
    bool failed; /* so the status is ours, and not the program's */
    unsigned snapshots;
    pid_t first_pid;      /* 0 if the program never ran, and there is no profile */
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
