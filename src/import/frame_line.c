#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "import/readers.h"

#define DIGITS "0123456789"

size_t variable_name_length(const char *text)
{
    size_t length = 0;
    while (isalnum((unsigned char)text[length]) || text[length] & 0x80 ||
           (text[length] && strchr("_$@#.~", text[length])))
        length++;
    return isdigit((unsigned char)*text) ? 0 : length;
}

static bool starts_argument(const char *text)
{
    size_t length = variable_name_length(text);
    return length && text[length] == '=';
}

/* An apostrophe that does not close soon is in a message, or a Rust lifetime. */
static size_t character_length(const char *at)
{
    size_t length = at[1] == '\\' && at[2] ? 3 + strspn(at + 3, DIGITS) : 1 + (at[1] != '\0');
    return at[length] == '\'' ? length + 1 : 1;
}

const char *skip_value(const char *at, bool *is_open)
{
    size_t depth = 0;
    for (bool in_string = false;; at++) {
        *is_open = in_string || depth;
        if (!*at)
            return at;
        if (in_string) {
            in_string = *at != '"';
            at += *at == '\\' && at[1];
        } else if (*at == '"') {
            in_string = true;
        } else if (*at == '\'') {
            at += character_length(at) - 1;
        } else if (*at == '(' || *at == '{') {
            depth++;
        } else if (depth) {
            depth -= *at == ')' || *at == '}';
        } else if (*at == ')' || (starts_with(at, ", ") && starts_argument(at + 2))) {
            return at;
        }
    }
}

/* Returns what follows them. */
static const char *read_arguments(struct frame_line *frame, const char *at)
{
    while (starts_argument(at)) {
        size_t length = variable_name_length(at);
        const char *name = arena_string(&frame->arena, at, length), *value = at + length + 1;
        if (starts_with(value, name) && starts_with(value + length, "@entry="))
            value += length + strlen("@entry=");
        at = skip_value(value, &(bool){false});
        *APPEND(frame->variables, frame->variable_count) =
            (struct variable){name, arena_string(&frame->arena, value, at - value), true};
        at += *at == ',' ? 2 : 0;
    }
    at += strspn(at, ".");
    frame->has_arguments = true;
    frame->arguments_are_open = *at != ')';
    return at + (*at == ')');
}

/* A name can have parentheses of its own, but no NAME= within them. */
static const char *find_arguments(const char *text)
{
    for (const char *at = text; (at = strstr(at, " (")); at++) {
        const char *rest = at + 2 + strspn(at + 2, ".");
        if (starts_argument(at + 2) || !*rest || same_string(rest, ")") ||
            starts_with(rest, ") at ") || starts_with(rest, ") from "))
            return at;
    }
    return NULL;
}

static const char *before_number(const char *start, const char *end)
{
    const char *at = end;
    while (at > start && isdigit((unsigned char)at[-1]))
        at--;
    return at < end && at > start + 1 && at[-1] == ':' ? at - 1 : NULL;
}

const char *line_number_in(const char *place)
{
    const char *last = before_number(place, place + strlen(place));
    return last && before_number(place, last) ? before_number(place, last) : last;
}

static void read_source_place(struct frame_line *frame, const char *place)
{
    const char *colon = line_number_in(place);
    if (colon) {
        frame->file = arena_string(&frame->arena, place, colon - place);
        frame->line = (uint32_t)strtoul(colon + 1, NULL, 10);
    }
}

/* Takes the marker and all after it off the text. */
static char *cut_at(char *text, const char *marker)
{
    char *found = strstr(text, marker);
    if (!found)
        return NULL;
    *found = '\0';
    return found + strlen(marker);
}

/* GDB: NAME (ARGUMENTS) [at FILE:LINE] [from LIBRARY] */
static void read_gdb_frame(struct frame_line *frame, const char *text, const char *arguments)
{
    frame->function = arena_string(&frame->arena, text, arguments - text);
    const char *after = read_arguments(frame, arguments + 2);
    char *rest = arena_string(&frame->arena, after, strlen(after));
    if (!line_number_in(rest))
        frame->module = cut_at(rest, " from ");
    if (starts_with(rest, " at "))
        read_source_place(frame, rest + strlen(" at "));
}

/* eu-stack and pt-pmp: [- 1] [NAME] [- MODULE | from MODULE] [[at] FILE:LINE[:COLUMN]] */
static void read_plain_frame(struct frame_line *frame, const char *text)
{
    char *rest = arena_string(&frame->arena, text, strlen(text));
    rest += starts_with(rest, " - 1") && (!rest[4] || rest[4] == ' ') ? 4 : 0;
    char *place = line_number_in(rest) ? cut_at(rest, " at ") : NULL;
    if (!place && line_number_in(rest) && (place = strrchr(rest, ' ')))
        *place++ = '\0';
    if (place)
        read_source_place(frame, place);
    if (ends_with(rest, " -"))
        rest[strlen(rest) - 2] = '\0';
    frame->module = cut_at(rest, strstr(rest, " - ") ? " - " : " from ");
    for (size_t length = strlen(rest); length && rest[length - 1] == ' ';)
        rest[--length] = '\0';
    frame->function = rest + strspn(rest, " ");
}

void frame_line_init(struct frame_line *frame, const char *text)
{
    *frame = (struct frame_line){0};
    if (same_string(text, "<signal handler called>") ||
        same_string(text, "<function called from gdb>")) {
        frame->function = arena_string(&frame->arena, text, strlen(text));
        return;
    }
    bool has_address = starts_with(text, "0x") && isxdigit((unsigned char)text[2]);
    char *end = (char *)text;
    if (has_address)
        frame->address = strtoull(text, &end, 16);
    if (starts_with(end, " [PAC] in ")) /* on aarch64, the address was signed */
        end += strlen(" [PAC]");
    bool is_gdbs = !has_address || starts_with(end, " in ");
    text = end + (has_address && is_gdbs ? strlen(" in ") : 0);
    const char *arguments = is_gdbs ? find_arguments(text) : NULL;
    if (arguments)
        read_gdb_frame(frame, text, arguments);
    else if (has_address)
        read_plain_frame(frame, text);
}

void frame_line_deinit(struct frame_line *frame)
{
    free(frame->variables);
    arena_deinit(&frame->arena);
}
