#include "analysis/short_name.h"

#include <stdlib.h>
#include <string.h>

#include "base/function_name.h"
#include "base/text.h"

static char *without_arguments_below(const char *name, int kept_depth)
{
    static const char *const noise[] = {"__cxx11::", "(anonymous namespace)::", "__detail::"};
    struct text result = {0};
    int depth = 0;
    for (const char *at = name; *at;) {
        size_t skipped = 0, length = operator_length(name, at);
        for (size_t i = 0; i < COUNT_OF(noise); i++)
            skipped = starts_with(at, noise[i]) ? strlen(noise[i]) : skipped;
        if (!depth && !kept_depth && starts_with(at, "{lambda(") && strstr(at, ")#")) {
            text_add_string(&result, "{lambda");
            at = strstr(at, ")#") + 1;
            continue;
        }
        if (!length && starts_with(at, "->"))
            length = 2;
        depth -= !length && *at == '>' && depth > 0;
        if (!skipped && depth <= kept_depth)
            text_add(&result, at, length ? length : 1);
        depth += !length && *at == '<';
        at += skipped ? skipped : length ? length : 1;
    }
    return text_release(&result);
}

char *short_name_without_arguments(const char *name)
{
    return without_arguments_below(name, 0);
}

char *short_name(const char *name, int width)
{
    char *shorter = xstrdup(name);
    for (int depth = 2; depth >= 0 && (int)strlen(shorter) > width; depth--) {
        free(shorter);
        shorter = without_arguments_below(name, depth);
    }
    const char *start = shorter, *scope;
    while ((int)strlen(start) > width && (scope = strstr(start, "::")) && strstr(scope + 2, "::"))
        start = scope + 2;
    return memmove(shorter, start, strlen(start) + 1);
}
