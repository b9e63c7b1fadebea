#include "base/function_spec.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

void function_spec_init(struct function_spec *spec, const char *text)
{
    const char *colon = text;
    while ((colon = strchr(colon, ':')) && colon[1] == ':')
        colon += 2;
    if (colon && colon - text >= 4 && starts_with(colon - 4, "[abi"))
        colon = NULL;
    spec->file = colon ? xstrndup(text, colon - text) : NULL;
    spec->name = xstrdup(colon ? colon + 1 : text);
}

void function_spec_deinit(struct function_spec *spec)
{
    free(spec->file);
    free(spec->name);
    *spec = (struct function_spec){0};
}

bool function_spec_is_line(const struct function_spec *spec)
{
    return !spec->name[strspn(spec->name, "0123456789")];
}

bool function_spec_is_probe(const struct function_spec *spec)
{
    return same_string(spec->file, "probe");
}
