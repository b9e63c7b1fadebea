#include "record/options.h"

bool is_attaching(const struct record_options *options)
{
    return options->pids || options->remote;
}

const char *option_that_needs_calls(const struct record_options *options)
{
    return options->capture.is_region ? "--from"
           : options->repeats         ? "--loop-call"
           : options->slower_than     ? "--slower-than"
           : options->condition       ? "--if"
           : options->label           ? "--label"
           : options->calls           ? "--calls"
                                      : NULL;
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
