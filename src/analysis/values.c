#include "analysis/values.h"

#include <string.h>

#include "base/text.h"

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

static bool is_twin_at_entry(const struct frame *frame, const struct variable *variable)
{
    if (variable == frame->variables || !ends_with(variable->name, "@entry"))
        return false;
    const struct variable *current = variable - 1;
    return starts_with(variable->name, current->name) && variable->value == current->value;
}

/* A pointer that was never set gives bytes that are not text. */
static bool is_garbled_string(const char *value)
{
    size_t escapes = 0, length = strlen(value);
    for (const char *at = value; (at = strchr(at, '\\')) && at[1]; at += 2)
        escapes += at[1] >= '0' && at[1] <= '3';
    return *value == '"' && (escapes * 10 > length || strstr(value, "<incomplete sequence"));
}

static bool has_content(const char *value)
{
    static const char *const blanks[] = {
        "<optimized out>",  NOT_COPIED, "<error",   "<synthetic pointer>",
        "<No data fields>", "{...}",    "<not read"};
    if (*value != '{' || starts_with(value, "{...}")) {
        for (size_t i = 0; i < COUNT_OF(blanks); i++)
            if (starts_with(value, blanks[i]))
                return false;
        return *value && !after_address(value) && !is_garbled_string(value);
    }
    bool has_members = false;
    for (const char *member = value; (member = strstr(member, " = ")); has_members = true) {
        member += 3;
        if (*member == '{' && member[1] != '.' && member[1] != '<')
            continue;
        if (*member != '{' &&
            (starts_with(member + strcspn(member, " ,}"), " \"") || has_content(member)))
            return true;
    }
    return !has_members && has_content(value + 1) && value[1] != '}';
}

bool variable_is_noise(const struct frame *frame, const struct variable *variable)
{
    static const char *const names[] = {"__func__", "__FUNCTION__", "__PRETTY_FUNCTION__"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (same_string(variable->name, names[i]))
            return true;
    return starts_with(variable->name, "__for_") || is_twin_at_entry(frame, variable) ||
           !has_content(value_without_address(variable->value));
}
