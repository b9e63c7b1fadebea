/* Decides when a recording must give up its way of following calls, and tells the user why. */
#pragma once

#include "engine/engine.h"
#include "record/console.h"
#include "record/options.h"
#include "scope/calls.h"

struct fallback {
    const struct record_options *options;
    const struct engine_abilities *can;
    const struct scope *scope;
    struct console *console;
    enum following next; /* to be adopted once the present event is dealt with */
};

/* If the calls are not to be rationed, it only warns. */
void fallback_on_overdraft(struct fallback *fallback, bool rations_calls);
/* For a call that was inlined, or that no site could follow. */
void fallback_on_failed_call(struct fallback *fallback, const struct call_event *event);
void fallback_on_moving_label(struct fallback *fallback);
/* For a program in Go. Fills `refusal` if the options need calls there. */
void fallback_on_go(struct fallback *fallback, struct error *refusal);
