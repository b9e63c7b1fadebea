#include "gdb/locations.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "gdb/request.h"

static const char *after_brackets(const char *at, char open, char close)
{
    for (int depth = 0; *at && (depth || *at == open); at++)
        depth += (*at == open) - (*at == close);
    return at;
}

/* "run" from "-source a.cc -function ns::run<int>(int)"; or NULL. The caller frees it. */
static char *word_sought_by(const struct mi_value *breakpoint)
{
    const char *asked = mi_string(breakpoint, "original-location");
    const char *name = asked ? strstr(asked, "-function ") : NULL;
    if (!name)
        return NULL;
    const char *end = name + strcspn(name, "(<"), *start = end;
    while (!strchr(": ", start[-1]))
        start--;
    return start < end ? xstrndup(start, end - start) : NULL;
}

/* GDB takes "run" to mean "run(int)::{lambda()#1}::operator()" too. */
static bool is_local_to(const char *word, const char *function)
{
    for (const char *at = function; (at = strstr(at, word)); at++) {
        const char *parameters = after_brackets(at + strlen(word), '<', '>');
        if (*parameters != '(' ||
            (at > function && (isalnum((unsigned char)at[-1]) || at[-1] == '_')))
            continue;
        const char *rest = after_brackets(parameters, '(', ')');
        return starts_with(rest + strspn(rest, " constvlaie&"), "::"); /* " const volatile &" */
    }
    return false;
}

static bool is_unmeant(const char *word, const struct mi_value *location)
{
    const char *function = mi_string(location, "func"), *symbol = mi_string(location, "at");
    return word && (function || symbol) && is_local_to(word, function ? function : symbol);
}

static bool is_real(const char *word, const struct mi_value *location)
{
    const char *symbol = mi_string(location, "at");
    return mi_number(location, "addr") && !(symbol && strstr(symbol, "@plt")) &&
           !is_unmeant(word, location);
}

const struct mi_value *next_real_location(const struct mi_value *breakpoint,
                                          const struct mi_value *previous)
{
    AUTO_FREE char *word = word_sought_by(breakpoint);
    const struct mi_value *location = mi_items(breakpoint, "locations");
    if (!location)
        return !previous && is_real(word, breakpoint) ? breakpoint : NULL;
    if (previous)
        location = previous->next;
    while (location && !is_real(word, location))
        location = location->next;
    return location;
}

void disable_unmeant_locations(struct gdb *gdb, const struct mi_value *breakpoint)
{
    AUTO_FREE char *word = word_sought_by(breakpoint);
    for (const struct mi_value *location = mi_items(breakpoint, "locations"); location;
         location = location->next)
        if (same_string(mi_string(location, "enabled"), "y") && is_unmeant(word, location))
            gdb_send(gdb, "-break-disable %s", mi_string(location, "number"));
}
