#include "profile/names.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"

bool thread_matches(const char *pattern, int tid, const char *name)
{
    enum { LONGEST_THREAD_NAME = 15 }; /* the kernel cuts longer ones */
    char number[16];
    snprintf(number, sizeof number, "%d", tid);
    return same_string(pattern, number) ||
           (name && (same_string(pattern, name) || fnmatch(pattern, name, 0) == 0 ||
                     (strlen(name) == LONGEST_THREAD_NAME && starts_with(pattern, name))));
}

static const char *after_address(const char *value)
{
    return starts_with(value, "0x") ? value + 2 + strspn(value + 2, "0123456789abcdef") : NULL;
}

const char *value_without_address(const char *value)
{
    const char *rest = after_address(value + (*value == '@'));
    if (rest && *value == '@')
        return starts_with(rest, ": ") ? rest + 2 : value;
    if (rest && starts_with(rest, " <") && strstr(rest, "> \""))
        rest = strstr(rest, "> \"") + 1;
    return rest && (starts_with(rest, " \"") || starts_with(rest, " L\"")) ? rest + 1 : value;
}

bool is_system_source(const char *file)
{
    return file && (starts_with(file, "/usr/include/") || starts_with(file, "/usr/lib/") ||
                    starts_with(file, "/rustc/") || strstr(file, "/include/c++/"));
}

bool is_system_library(const char *module)
{
    return !module || *module == '[' || starts_with(module, "/usr/lib") ||
           starts_with(module, "/lib");
}
