#include "record/options.h"

#include <string.h>

bool is_attaching(const struct record_options *options)
{
    return options->pids || options->remote;
}

const char *option_that_needs_calls(const struct record_options *options)
{
    const char *need = option_that_needs_entries(options);
    return need ? need : options->slower_than ? "--slower-than" : NULL;
}

const char *option_that_needs_entries(const struct record_options *options)
{
    return options->capture.is_region                   ? "--from"
           : options->repeats                           ? "--loop-call"
           : options->condition                         ? "--if"
           : options->label && !label_can_wait(options) ? "--label"
           : options->calls                             ? "--calls"
                                                        : NULL;
}

bool label_can_wait(const struct record_options *options)
{
    return options->slower_than && !strchr(options->label, '$');
}

const char *kind_of_place(const struct record_options *options, size_t function)
{
    const struct function_spec *spec = &options->capture.functions[function];
    return function_spec_is_probe(spec)  ? "such"
           : function_spec_is_line(spec) ? "line"
                                         : "function";
}

size_t samples_wanted(const struct record_options *options)
{
    return options->enough    ? options->enough
           : options->samples ? options->samples
                              : DEFAULT_SAMPLES;
}
