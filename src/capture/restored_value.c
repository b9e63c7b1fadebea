#include "capture/restored_value.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "profile/profile.h"

static void add_gap(struct text *value, bool *is_first)
{
    text_add_string(value,
                    *is_first ? NOT_COPIED "; --capture live would show it>" : NOT_COPIED ">");
    *is_first = false;
}

const char *restore_value(const struct placement *placement, const struct layout *layout,
                          struct arena *arena, const char *value)
{
    static const char *const gaps[] = {
        "<unavailable>",
        "<unknown at remote 0x", /* from CPython's printers */
        "<error: value is not available>",
        "<error reading variable: value is not available>",
        "<error reading variable: Cannot find thread-local",
        "<error: Cannot access memory at address 0x",
        "<error reading variable: Cannot access memory at address 0x"};
    AUTO_TEXT struct text restored = {0};
    bool is_first = true, in_string = false;
    for (const char *at = value; *at;) {
        size_t gap = 0;
        while (gap < COUNT_OF(gaps) && (in_string || !starts_with(at, gaps[gap])))
            gap++;
        const char *gap_end = gap < COUNT_OF(gaps) ? strchr(at, '>') : NULL;
        if (gap_end) {
            add_gap(&restored, &is_first);
            at = gap_end + 1;
        } else if (!in_string && starts_with(at, "0x") &&
                   strspn(at + 2, "0123456789abcdef") - 1 < 12) {
            char *end;
            text_printf(&restored, "0x%" PRIx64,
                        placement_back(placement, layout, strtoull(at, &end, 16)));
            at = end;
        } else {
            size_t length = (*at == '\\' && at[1])                  ? 2
                            : !in_string && starts_with(at, "'\"'") ? 3
                                                                    : 1;
            in_string ^= *at == '"';
            text_add(&restored, at, length);
            at += length;
        }
    }
    return arena_string(arena, text_string(&restored), restored.length);
}
