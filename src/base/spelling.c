#include "base/spelling.h"

#include <ctype.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"

enum { LONGEST_NAME = 100 };

/* Edits, where swapping two neighbours is one and case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    unsigned char cost[LONGEST_NAME + 1][LONGEST_NAME + 1];
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            int differ = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best = MIN(cost[i - 1][j - 1] + differ, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MIN(best, cost[i - 2][j - 2] + 1);
            cost[i][j] = best;
        }
    }
    return cost[a_length][b_length];
}

static bool has_letters_in_order(const char *name, const char *letters)
{
    for (; *name && *letters; name++)
        letters += *name == *letters;
    return !*letters;
}

/* SIZE_MAX if the two are not alike. */
static size_t distance(const char *typed, const char *name)
{
    if (!strstr(typed, "::"))
        for (const char *scope; (scope = strstr(name, "::")) && scope < strchrnul(name, '<');)
            name = scope + 2;
    size_t length = strlen(typed),
           name_length = strchr(typed, '<') ? strlen(name) : strcspn(name, "<");
    if (length > LONGEST_NAME || name_length > LONGEST_NAME)
        return SIZE_MAX;
    size_t allowed = MIN(1 + length / 4, 3);
    if (MAX(length, name_length) - MIN(length, name_length) <= allowed) {
        size_t edits = edit_distance(typed, length, name, name_length);
        if (edits <= allowed && edits < length)
            return edits;
    }
    bool is_part =
        strcasestr(name, typed) || (name_length < 2 * length && has_letters_in_order(name, typed));
    return length >= 4 && is_part ? allowed + 1 + name_length : SIZE_MAX;
}

void suggestions_consider(struct suggestions *suggestions, const char *name)
{
    size_t away = distance(suggestions->typed, name), place = 0;
    for (size_t i = 0; i < suggestions->count; i++) {
        if (strcmp(suggestions->names[i], name) == 0)
            return;
        place += suggestions->distances[i] <= away;
    }
    if (away == SIZE_MAX || place >= COUNT_OF(suggestions->names))
        return;
    if (suggestions->count == COUNT_OF(suggestions->names))
        free(suggestions->names[--suggestions->count]);
    for (size_t i = suggestions->count++; i > place; i--) {
        suggestions->names[i] = suggestions->names[i - 1];
        suggestions->distances[i] = suggestions->distances[i - 1];
    }
    suggestions->names[place] = xstrdup(name);
    suggestions->distances[place] = away;
}

char *suggestions_finish(struct suggestions *suggestions)
{
    struct text question = {0};
    while (suggestions->count &&
           suggestions->distances[suggestions->count - 1] > suggestions->distances[0])
        free(suggestions->names[--suggestions->count]);
    for (size_t i = 0; i < suggestions->count; i++) {
        bool last = i + 1 == suggestions->count;
        text_printf(&question, "%s%s%s",
                    i == 0 ? " Did you mean "
                    : last ? " or "
                           : ", ",
                    suggestions->names[i], last ? "?" : "");
        free(suggestions->names[i]);
    }
    suggestions->count = 0;
    return text_release(&question);
}
