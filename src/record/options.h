/* What the user wants recorded. */
#pragma once

#include "capture/capture.h"

enum scope_choice { CHOOSE_AUTO, CHOOSE_BREAKPOINT, CHOOSE_FILTER };

enum engine_choice { ENGINE_AUTO, ENGINE_NATIVE, ENGINE_GDB };

enum {
    DEFAULT_SAMPLES = 100,
    MOST_AUTOMATIC_RUNS = 1000,
    MOST_PROCESSES = 1000,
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
    enum engine_choice engine;
    size_t samples; /* 0 keeps all */
    double unit;    /* the time that each sample must stand for, to go with earlier ones */
    double interval, duration, delay, slower_than, save_every;
    unsigned runs;
    size_t enough; /* if set, no further run starts once there are so many samples */
    bool keep_going, quiet, follows_waits;
    uint64_t seed;
    struct capture_options capture;
};

bool is_attaching(const struct record_options *options);
/* The name of one such option that was given, or NULL. */
const char *option_that_needs_calls(const struct record_options *options);
/* The same for those that the filter cannot serve, which sees only the ends of calls. */
const char *option_that_needs_entries(const struct record_options *options);
/* Whether the label may be read during a slow call. It then names no register or argument by
 * number.
 */
bool label_can_wait(const struct record_options *options);

/* For "no function f", "no line a.c:1" and "no such probe:p". */
const char *kind_of_place(const struct record_options *options, size_t function);
size_t samples_wanted(const struct record_options *options);
