/* --save-every: a fork of ourselves ends the recording and saves it, while we go on sampling. */
#pragma once

#include "record/observer.h"
#include "record/record.h"

/* Zeroed, it has saved nothing. */
struct autosave {
    double last;
    pid_t saver; /* that may still be at work, or 0 */
    unsigned count;
};

struct autosave_source {
    const struct record_options *options;
    const struct record_hooks *hooks;
    struct profile *profile;
    struct observer *observer;
    const struct finder *finder;
    pid_t first_pid;
    double began;
};

void autosave_if_due(struct autosave *autosave, const struct autosave_source *source, double now);
void autosave_await(struct autosave *autosave);
