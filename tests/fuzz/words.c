/* Names, values, expressions and times. */
#include <stdlib.h>

#include "analysis/short_name.h"
#include "analysis/values.h"
#include "base/duration.h"
#include "base/function_name.h"
#include "base/function_spec.h"
#include "capture/effects.h"
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    AUTO_FREE char *text = xstrndup((const char *)data, size);
    struct function_spec spec;
    struct variable variable = {"x", text, false};
    use_utf8();
    function_spec_init(&spec, text);
    AUTO_FREE char *name = canonical_name(text);
    name_means(spec.name, name);
    free(short_name(name, 10));
    free(value_masked(text));
    free(escape_for_terminal(text));
    variable_is_noise(&(struct frame){.variables = &variable, .variable_count = 1}, &variable);
    expression_side_effect(text);
    duration_parse(text, &(double){0});
    function_spec_deinit(&spec);
    return 0;
}
