#include "record/call_label.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "profile/names.h"

enum { LONGEST_LABEL = 200 };

static char *without_quotes(const char *printed)
{
    const char *value = value_without_address(printed);
    size_t length = strlen(value);
    size_t closer = *value != '"' || length <= 2 ? 0
                    : ends_with(value, "\"...")  ? strlen("\"...")
                                                 : ends_with(value, "\"");
    return xstrndup(value + (closer > 0), MIN(length - closer - (closer > 0), LONGEST_LABEL));
}

void call_label_note(struct call_label *label, const struct call_event *event)
{
    AUTO_FREE char *value = event->label ? without_quotes(event->label) : NULL;
    if (event->kind != CALL_LABELLED) {
        label->sought = event->sought;
    } else {
        label->first_has_failed |= !label->readings++ && !value;
        label->last_has_failed = !value;
        label->has_moved |= value && label->value && !same_string(value, label->value);
    }
    if (value && !label->value)
        label->value = xstrdup(value);
}

bool call_label_is_known(const struct call_label *label)
{
    return label->value && !label->first_has_failed && !label->last_has_failed && !label->has_moved;
}

char *call_label_text(const struct call_label *label, const struct record_options *options)
{
    bool has_function = options->capture.function_count > 1 && !options->capture.is_region;
    bool has_value = call_label_is_known(label);
    return has_function || has_value
               ? xasprintf("%s%s%s", has_function ? options->functions[label->sought] : "",
                           has_function && has_value ? " " : "", has_value ? label->value : "")
               : NULL;
}

void call_label_deinit(struct call_label *label)
{
    free(label->value);
    *label = (struct call_label){0};
}
