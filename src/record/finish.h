/* Decodes the stacks that are kept into the profile. */
#pragma once

#include "capture/decoder.h"
#include "record/call_log.h"
#include "record/console.h"
#include "record/facts.h"
#include "record/options.h"
#include "record/stacks.h"
#include "record/time_split.h"
#include "record/waiter.h"
#include "symbols/finder.h"

struct finishing {
    const struct record_options *options;
    struct stacks *stacks;
    const struct call_log *calls;
    const struct time_split *time_split;
    const struct finder *finder;
    struct decoder *decoder;
    /* Both NULL where there is no user to show progress to, or to be hurried by. */
    struct console *console;
    struct waiter *waiter;
};

/* Adds what it has lost to the facts, whose reason belongs to the decoder. */
void finish_profile(struct profile *profile, const struct finishing *finishing,
                    struct recording_facts *facts);
