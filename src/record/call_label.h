/* The label of one call. One that is read within the call holds only if it was there at the first
 * and the last reading, and never changed. */
#pragma once

#include "record/options.h"
#include "scope/calls.h"

/* Zeroed, it has not been read. */
struct call_label {
    char *value;
    size_t sought;
    unsigned readings; /* within the call */
    bool first_has_failed, last_has_failed, has_moved;
};

void call_label_note(struct call_label *label, const struct call_event *event);
bool call_label_is_known(const struct call_label *label);
/* With its function, where there are several; or NULL. The caller frees it. */
char *call_label_text(const struct call_label *label, const struct record_options *options);
void call_label_deinit(struct call_label *label);
